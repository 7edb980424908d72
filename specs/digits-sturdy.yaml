# python specs/digits/train_sturdy.py
title: {en: "Digits: more varied data", zh: 手写数字：更多样的数据, ko: "손글씨 숫자: 더 다양한 데이터"}
description:
  en: >-
    The same shape of network, trained on distorted copies of the training pictures and of pen strokes in other styles.
    It reads a stranger's hand much better.
  zh: 网络的结构不变，训练数据换成了训练图片的变形副本，以及其他写法的笔画。它认陌生人的字要准得多。
  ko: 구조는 같지만, 훈련 이미지를 변형한 사본과 다른 필체의 획으로 훈련한 신경망입니다. 낯선 사람의 글씨를 훨씬 잘 읽습니다.
inputs: 64
classes: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
standardize: {mean: 0, std: 16}
layers:
  - theta: {file: digits/sturdy.npz, name: theta1}
  - theta: {file: digits/sturdy.npz, name: theta2}
data:
  - {file: digits/test.csv, class: digit, accuracy: 0.97}
