title: {en: NOT gate, zh: 非门（NOT）, ko: NOT 게이트}
description:
  en: One unit whose negative weight reverses its input.
  zh: 用一个负权重把输入取反的单元。
  ko: 음의 가중치로 입력을 뒤집는 유닛입니다.
inputs: [x1]
layers:
  - theta: [[10, -20]]
cases:
  - {input: [0], output: 1}
  - {input: [1], output: 0}
logic: not x1
