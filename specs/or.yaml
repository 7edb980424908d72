title: {en: OR gate, zh: 或门（OR）, ko: OR 게이트}
description:
  en: One unit that turns on when at least one input is on.
  zh: 只要有一个输入为 1 就输出 1 的单元。
  ko: 입력이 하나라도 1이면 1을 출력하는 유닛입니다.
inputs: [x1, x2]
layers:
  - theta: [[-10, 20, 20]]
cases:
  - {input: [0, 0], output: false}
  - {input: [0, 1], output: true}
  - {input: [1, 0], output: true}
  - {input: [1, 1], output: true}
logic: x1 or x2
