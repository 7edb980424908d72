title: {en: Three classes, zh: 三个类别, ko: 세 클래스}
description:
  en: >-
    Sort fruit by its length and width in centimetres. One that is less than 3 long is a berry. Any other is a
    banana if it is more than twice as long as it is wide, and else an apple. Marking tries other fruit too,
    but none near a border.
  zh: 按长和宽（厘米）给水果分类。长度小于 3 的是浆果；其余的，长度超过宽度两倍的是香蕉，否则是苹果。评分时还会用别的水果，但都不靠近分界线。
  ko: 길이와 폭(센티미터)으로 과일을 분류하세요. 길이가 3보다 짧으면 베리입니다. 나머지는 길이가 폭의 두 배를 넘으면 바나나, 아니면 사과입니다. 채점에는 다른 과일도 쓰지만 경계에 가까운 것은 없습니다.
exercise: {points: 3, hidden_units: 2}
inputs: [length, width]
classes: [berry, apple, banana]
cases:
  - {input: [1, 1], class: berry}
  - {input: [2, 0.5], class: berry}
  - {input: [2, 2], class: berry}
  - {input: [4, 4], class: apple}
  - {input: [7, 8], class: apple}
  - {input: [10, 7], class: apple}
  - {input: [6, 1.5], class: banana}
  - {input: [16, 4], class: banana}
  - {input: [4.3, 1.1], class: banana, secret: true}
  - {input: [9.7, 5.9], class: apple, secret: true}
layers:
  - units: [not_tiny, slender]
    theta: [[-21, 7, 0], [0, 3, -6]]
  - theta: [[8, -16, 0], [-8, 16, -16], [-24, 16, 16]]
names:
  length: {zh: 长, ko: 길이}
  width: {zh: 宽, ko: 폭}
  berry: {zh: 浆果, ko: 베리}
  apple: {zh: 苹果, ko: 사과}
  banana: {zh: 香蕉, ko: 바나나}
