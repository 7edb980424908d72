title: {en: XNOR network, zh: 同或（XNOR）网络, ko: XNOR 신경망}
description:
  en: The inputs agree when both are on (AND) or neither is (NOR). It withstands a noise of 0.2, but not of 0.3.
  zh: 两个都为 1（AND），或者都不为 1（NOR），输入就相同。它经得住 0.2 的噪声，但经不住 0.3。
  ko: 둘 다 1이거나(AND) 둘 다 0이면(NOR) 두 입력은 같습니다. 잡음 0.2는 견디지만 0.3은 견디지 못합니다.
inputs: [x1, x2]
layers:
  - units: [both, neither]
    use: [and.yaml, nor.yaml]
  - use: or.yaml
cases:
  - {input: [0, 0], output: 1}
  - {input: [0, 1], output: 0}
  - {input: [1, 0], output: 0}
  - {input: [1, 1], output: 1}
logic:
  y: x1 xnor x2
  both: x1 and x2
  neither: x1 nor x2
ranges:
  - {input: [-0.2..0.2, -0.2..0.2], output: 0.5..}
  - {input: [-0.2..0.2, 0.8..1.2], output: ..0.5}
  - {input: [0.8..1.2, -0.2..0.2], output: ..0.5}
  - {input: [0.8..1.2, 0.8..1.2], output: 0.5..}
  - input: [0.7..1.3, 0.7..1.3]
    output: 0.5..
    fails:
      en: a noise of 0.3 can switch the AND unit off
      zh: 0.3 的噪声足以让 AND 单元关闭
      ko: 잡음이 0.3이면 AND 유닛이 꺼질 수 있음
