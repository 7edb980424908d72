title: {en: AND gate, zh: 与门（AND）, ko: AND 게이트}
description:
  en: One unit that turns on only when both inputs are on.
  zh: 只有两个输入都为 1 时才输出 1 的单元。
  ko: 두 입력이 모두 1일 때만 1을 출력하는 유닛입니다.
inputs: [x1, x2]
layers:
  - theta: [[-30, 20, 20]]
cases:
  - {input: [0, 0], output: 0}
  - {input: [0, 1], output: 0}
  - {input: [1, 0], output: 0}
  - {input: [1, 1], output: 1}
logic: x1 and x2
