# nnspec fit specs/digits-training.yaml --hidden 32 -o specs/digits/weights.npz --force
title: {en: "Digits: the training rows", zh: 手写数字：训练集, ko: "손글씨 숫자: 훈련 세트"}
description:
  en: The pictures that the network learnt from. This is the only spec that training sees.
  zh: 网络用来学习的图片。训练只用到这一个规格文件。
  ko: 신경망이 학습에 사용한 이미지입니다. 훈련에는 이 명세만 쓰입니다.
inputs: 64
classes: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
standardize: {mean: 0, std: 16}   # a pixel runs from 0 to 16
data:
  - {file: digits/training.csv, class: digit, accuracy: 0.99}
layers:
  - theta: {file: digits/weights.npz, name: theta1}
  - theta: {file: digits/weights.npz, name: theta2}
