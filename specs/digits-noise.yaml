title: {en: "Digits: noisy pixels", zh: 手写数字：带噪声的像素, ko: "손글씨 숫자: 잡음이 섞인 픽셀"}
description:
  en: A test picture counts only if it is proved to be read correctly when every pixel may be off by half a level.
  zh: 每个像素都可能偏差半级；只有证明了在这种情况下仍能认对，这张测试图片才算数。
  ko: 모든 픽셀이 반 단계까지 어긋나도 올바르게 읽는다고 증명된 테스트 이미지만 맞힌 것으로 셉니다.
inputs: 64
classes: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
layers:
  - use: digits-training.yaml
data:
  - {file: digits/test.csv, class: digit, noise: 0.5, within: 0..16, accuracy: 0.9}
