title: {en: Picnic unit, zh: 野餐单元, ko: 소풍 유닛}
description:
  en: One logistic unit weighs sun against wind, each from 0 to 1, and says whether to go for a picnic.
  zh: 一个逻辑单元权衡阳光和风，两者都在 0 到 1 之间，再决定去不去野餐。
  ko: 로지스틱 유닛 하나가 0에서 1 사이의 햇빛과 바람을 따져 소풍을 갈지 정합니다.
inputs: [sun, wind]
layers:
  - theta: [[-2, 6, -4]]
cases:
  - {input: [1, 0], output: 0.9820}       # g(4)
  - {input: [0.8, 0.2], output: 0.8808}   # g(2)
  - {input: [0.5, 0.25], output: 0.5000}  # g(0)
  - {input: [0.5, 0.75], output: 0.1192}  # g(-2)
  - {input: [0, 0.5], output: 0.0180}     # g(-4)
names:
  sun: {zh: 阳光, ko: 햇빛}
  wind: {zh: 风, ko: 바람}
