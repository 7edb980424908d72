title: {en: NAND gate, zh: 与非门（NAND）, ko: NAND 게이트}
description:
  en: One unit that turns off only when both inputs are on.
  zh: 只有两个输入都为 1 时才输出 0 的单元。
  ko: 두 입력이 모두 1일 때만 0을 출력하는 유닛입니다.
inputs: [x1, x2]
layers:
  - theta: [[30, -20, -20]]
cases:
  - {input: [0, 0], output: true}
  - {input: [0, 1], output: true}
  - {input: [1, 0], output: true}
  - {input: [1, 1], output: false}
logic: x1 nand x2
