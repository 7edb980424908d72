title: {en: Two linear layers, zh: 两个线性层, ko: 선형 층 두 개}
description:
  en: The 3-3-1 network with its sigmoids taken out.
  zh: 去掉了 sigmoid 的 3-3-1 网络。
  ko: 3-3-1 신경망에서 시그모이드를 뺀 것입니다.
inputs: [x1, x2, x3]
layers:
  - activation: linear
    theta:
      - [1, 2, -1, -1]
      - [-2, 1, 3, -1]
      - [3, -2, 2, -1]
  - activation: linear
    theta: [[-2, 4, 2, -3]]
cases:  # Four points that do not share a plane fix a linear function of three inputs.
  - {input: [0, 0, 0], output: -11}
  - {input: [1, 0, 0], output: 5}
  - {input: [0, 1, 0], output: -15}
  - {input: [2, 1, 3], output: 8}
