title: {en: Handwritten digits, zh: 手写数字, ko: 손글씨 숫자}
description:
  en: >-
    A one-vs-all network for 8×8 pictures of digits, tested on pictures that it never saw in training.
    The pictures are the UCI optical digits (E. Alpaydin and C. Kaynak, 1998, CC BY 4.0).
  zh: 识别 8×8 数字图片的一对多网络，用训练中从未见过的图片来测试。图片来自 UCI 手写数字数据集（E. Alpaydin 和 C. Kaynak，1998，CC BY 4.0）。
  ko: >-
    8×8 숫자 이미지를 분류하는 일대다 신경망으로, 훈련 때 보지 못한 이미지로 테스트합니다.
    이미지의 출처는 UCI 손글씨 숫자 데이터입니다(E. Alpaydin, C. Kaynak, 1998, CC BY 4.0).
inputs: 64
classes: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
layers:
  - use: digits-training.yaml
data:
  - {file: digits/test.csv, class: digit, accuracy: 0.97}
