title: {en: XNOR with noisy inputs, zh: 输入带噪声的同或网络, ko: 입력에 잡음이 있는 XNOR}
description:
  en: The XNOR network withstands a noise of 0.2, but not of 0.3.
  zh: 同或网络经得住 0.2 的噪声，但经不住 0.3。
  ko: XNOR 신경망은 잡음 0.2는 견디지만 0.3은 견디지 못합니다.
inputs: [x1, x2]
layers:
  - units: [both, neither]
    use: [and.yaml, nor.yaml]
  - use: or.yaml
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
names:
  both: {zh: 都是, ko: 둘 다}
  neither: {zh: 都不是, ko: 둘 다 아님}
