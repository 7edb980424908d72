title: {en: Three units to rewire, zh: 等你改造的三个单元, ko: 고쳐 볼 유닛 세 개}
description:
  en: Two copies of OR feed an AND, so the whole is still OR. The XOR challenge in the notes starts here.
  zh: 两个相同的 OR 接入一个 AND，整体仍然是 OR。讲义中的异或挑战从这里开始。
  ko: 똑같은 OR 두 개가 AND로 들어가므로 전체는 여전히 OR입니다. 노트의 XOR 도전 과제가 여기서 시작합니다.
inputs: [x1, x2]
layers:
  - theta: [[-10, 20, 20], [-10, 20, 20]]
  - theta: [[-30, 20, 20]]
logic: x1 or x2
