title: {en: NOR gate, zh: 或非门（NOR）, ko: NOR 게이트}
description:
  en: One unit that turns on only when both inputs are off.
  zh: 只有两个输入都为 0 时才输出 1 的单元。
  ko: 두 입력이 모두 0일 때만 1을 출력하는 유닛입니다.
inputs: [x1, x2]
layers:
  - theta: [[10, -20, -20]]
cases:
  - {input: [0, 0], output: 1}
  - {input: [0, 1], output: 0}
  - {input: [1, 0], output: 0}
  - {input: [1, 1], output: 0}
logic: x1 nor x2
