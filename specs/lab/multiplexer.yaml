title: {en: Multiplexer, zh: 多路选择器, ko: 멀티플렉서}
description:
  en: >-
    The switch s chooses which input gets through. The output is a when s is 0, and b when s is 1.
    The answer must stay the same when each input is off by up to 0.1.
  zh: 开关 s 决定让哪个输入通过：s 为 0 时输出 a，s 为 1 时输出 b。输入的偏差不超过 0.1 时，答案必须不变。
  ko: 스위치 s가 어느 입력을 내보낼지 고릅니다. s가 0이면 a를, 1이면 b를 출력하세요. 입력이 0.1까지 어긋나도 답이 같아야 합니다.
exercise: {points: 2, hidden_units: 2}
inputs: [s, a, b]
logic: (a and not s) or (b and s)
ranges:
  - {input: [-0.1..0.1, -0.1..0.1, -0.1..0.1], output: false}
  - {input: [-0.1..0.1, -0.1..0.1, 0.9..1.1], output: false}
  - {input: [-0.1..0.1, 0.9..1.1, -0.1..0.1], output: true}
  - {input: [-0.1..0.1, 0.9..1.1, 0.9..1.1], output: true}
  - {input: [0.9..1.1, -0.1..0.1, -0.1..0.1], output: false}
  - {input: [0.9..1.1, -0.1..0.1, 0.9..1.1], output: true}
  - {input: [0.9..1.1, 0.9..1.1, -0.1..0.1], output: false}
  - {input: [0.9..1.1, 0.9..1.1, 0.9..1.1], output: true}
layers:
  - units: [a_passes, b_passes]
    theta: [[-13, -26, 26, 0], [-39, 26, 0, 26]]
  - theta: [[-7, 14, 14]]
