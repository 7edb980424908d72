title: {en: Inside a triangle, zh: 三角形之内, ko: 삼각형의 안쪽}
description:
  en: Each hidden unit guards one side of a triangle, and the output turns on when all three agree.
  zh: 每个隐藏单元把守三角形的一条边，三个都开启，输出才为 1。
  ko: 은닉 유닛이 삼각형의 변을 하나씩 맡고, 셋이 모두 켜지면 출력이 켜집니다.
inputs: [x1, x2]
layers:
  - units: [base, left, right]
    theta:
      - [-8, 0, 40]      # above x2 = 0.2
      - [-2, 40, -20]    # below x2 = 2·x1 - 0.1
      - [38, -40, -20]   # below x2 = 1.9 - 2·x1
  - theta: [[-50, 20, 20, 20]]
cases:
  - {input: [0.5, 0.45], units: {base: 1, left: 1, right: 1}, output: 1}
  - {input: [0.5, 0], units: {base: 0, left: 1, right: 1}, output: 0}
  - {input: [0, 1], units: {base: 1, left: 0, right: 1}, output: 0}
  - {input: [1, 1], units: {base: 1, left: 1, right: 0}, output: 0}
names:
  base: {zh: 底, ko: 밑변}
  left: {zh: 左, ko: 왼쪽}
  right: {zh: 右, ko: 오른쪽}
