title: {en: AND beside NOR, zh: 并排的 AND 与 NOR, ko: 나란히 놓은 AND와 NOR}
description:
  en: Two gates that read the same inputs. They are the hidden layer of the XNOR network.
  zh: 两个门读取同样的输入，合起来就是同或网络的隐藏层。
  ko: 같은 입력을 받는 두 게이트입니다. XNOR 신경망의 은닉층이 됩니다.
inputs: [x1, x2]
layers:
  - units: [both, neither]
    use: [and.yaml, nor.yaml]
logic:
  both: x1 and x2
  neither: x1 nor x2
names:
  both: {zh: 都是, ko: 둘 다}
  neither: {zh: 都不是, ko: 둘 다 아님}
