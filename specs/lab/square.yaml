title: {en: Inside a square, zh: 正方形之内, ko: 정사각형의 안쪽}
description:
  en: >-
    Say whether a point is inside the square in which x1 and x2 are both between 1 and 3.
    Within 0.3 of a side, either answer will do. No point is tried below 0 or above 4.
  zh: 判断一个点是否在正方形之内，即 x1 和 x2 是否都在 1 到 3 之间。离边不到 0.3 的点，怎么回答都可以。只考查 0 到 4 之间的点。
  ko: 점이 정사각형 안에 있는지, 곧 x1과 x2가 모두 1과 3 사이인지 답하세요. 변에서 0.3 이내인 점은 어느 쪽으로 답해도 됩니다. 0보다 작거나 4보다 큰 값은 시험하지 않습니다.
exercise: {points: 3, hidden_units: 4}
inputs: [x1, x2]
cases:
  - {input: [2, 2], output: true}
  - {input: [0.5, 2], output: false}
  - {input: [3.5, 2], output: false}
  - {input: [2, 0.5], output: false}
  - {input: [2, 3.5], output: false}
ranges:
  - {input: [1.3..2.7, 1.3..2.7], output: true}
  - {input: [0..0.7, 0..4], output: false}
  - {input: [3.3..4, 0..4], output: false}
  - {input: [0..4, 0..0.7], output: false}
  - {input: [0..4, 3.3..4], output: false}
layers:
  - units: [past_west, before_east, past_south, before_north]
    theta: [[-12, 12, 0], [36, -12, 0], [-12, 0, 12], [36, 0, -12]]
  - theta: [[-35, 10, 10, 10, 10]]
