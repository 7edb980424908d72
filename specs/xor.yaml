title: {en: XOR network, zh: 异或（XOR）网络, ko: XOR 신경망}
description:
  en: The inputs differ when at least one is on (OR) and they are not both on (NAND).
  zh: 至少有一个为 1（OR），又不全为 1（NAND），两个输入就不相同。
  ko: 적어도 하나가 1이고(OR) 둘 다 1인 것은 아니면(NAND) 두 입력은 서로 다릅니다.
inputs: [x1, x2]
layers:
  - units: [either, not_both]
    use: [or.yaml, nand.yaml]
  - use: and.yaml
cases:
  - {input: [0, 0], output: false}
  - {input: [0, 1], output: true}
  - {input: [1, 0], output: true}
  - {input: [1, 1], output: false}
logic:
  y: x1 xor x2
  either: x1 or x2
  not_both: x1 nand x2
names:
  either: {zh: 至少一个, ko: 하나 이상}
  not_both: {zh: 不全是, ko: 둘 다는 아님}
