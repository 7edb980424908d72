title: {en: XNOR network, zh: 同或（XNOR）网络, ko: XNOR 신경망}
description:
  en: The inputs agree when both are on (AND) or neither is (NOR).
  zh: 两个都为 1（AND），或者都不为 1（NOR），输入就相同。
  ko: 둘 다 1이거나(AND) 둘 다 0이면(NOR) 두 입력은 같습니다.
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
names:
  both: {zh: 都是, ko: 둘 다}
  neither: {zh: 都不是, ko: 둘 다 아님}
