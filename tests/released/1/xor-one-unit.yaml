title: {en: One unit fails at XOR, zh: 单个单元算不出异或, ko: 유닛 하나로는 안 되는 XOR}
description:
  en: Three rows out of four is the best that one unit can do, whatever its weights.
  zh: 无论权重怎么取，一个单元最多只能算对四行中的三行。
  ko: 가중치를 어떻게 정해도 유닛 하나로는 네 행 가운데 세 행까지만 맞힐 수 있습니다.
inputs: [x1, x2]
layers:
  - theta: [[-10, 20, 20]]
cases:
  - {input: [0, 0], output: 0}
  - {input: [0, 1], output: 1}
  - {input: [1, 0], output: 1}
  - {input: [1, 1], output: 0}
fails:
  en: no straight line separates the two classes of XOR
  zh: 没有一条直线能把异或的两类分开
  ko: XOR의 두 클래스를 가르는 직선은 없음
