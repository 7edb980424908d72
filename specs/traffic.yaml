title:
  en: Pedestrian, car, motorcycle or truck
  zh: 行人、轿车、摩托车还是卡车
  ko: 보행자, 승용차, 오토바이, 트럭
description:
  en: One output per class. The hidden layer asks three questions about the number of wheels and the mass in tonnes.
  zh: 每个类别一个输出。隐藏层针对轮子数和吨数提出三个问题。
  ko: 클래스마다 출력이 하나씩 있습니다. 은닉층은 바퀴 수와 톤 단위 무게를 보고 세 가지를 묻습니다.
inputs: [wheels, tonnes]
classes: [pedestrian, car, motorcycle, truck]
layers:
  - units: [rolls, wide, heavy]
    theta:
      - [-10, 10, 0]       # rolls: more than 1 wheel
      - [-30, 10, 0]       # wide: more than 3 wheels
      - [-14, 0, 4]        # heavy: more than 3.5 tonnes
  - theta:
      - [10, -20, 0, 0]    # pedestrian: not rolls
      - [-10, 0, 20, -20]  # car: wide and not heavy
      - [-10, 20, -20, 0]  # motorcycle: rolls and not wide
      - [-30, 0, 20, 20]   # truck: wide and heavy
cases:
  - {input: [0, 0.07], class: pedestrian, output: [1, 0, 0, 0]}
  - {input: [4, 1.4], class: car, output: [0, 1, 0, 0]}
  - {input: [2, 0.2], class: motorcycle, output: [0, 0, 1, 0]}
  - {input: [6, 7.5], class: truck, output: [0, 0, 0, 1]}
  - {input: [4, 3.4], class: car}
names:
  wheels: {zh: 轮子数, ko: 바퀴 수}
  tonnes: {zh: 吨数, ko: 톤}
  rolls: {zh: 有轮, ko: 굴러간다}
  wide: {zh: 宽, ko: 폭이 넓다}
  heavy: {zh: 重, ko: 무겁다}
  pedestrian: {zh: 行人, ko: 보행자}
  car: {zh: 轿车, ko: 승용차}
  motorcycle: {zh: 摩托车, ko: 오토바이}
  truck: {zh: 卡车, ko: 트럭}
