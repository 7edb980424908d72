title: {en: Half adder, zh: 半加器, ko: 반가산기}
description:
  en: Add the bits a and b. The sum is true when exactly one of them is 1, and the carry when both are.
  zh: 把 a 和 b 两个二进制位相加。恰有一个为 1 时，和（sum）为真；两个都为 1 时，进位（carry）为真。
  ko: 비트 a와 b를 더하세요. 하나만 1이면 합(sum)이 참이고, 둘 다 1이면 올림(carry)이 참입니다.
exercise: {points: 2, hidden_units: 2}
inputs: [a, b]
logic: {sum: a xor b, carry: a and b}
layers:
  - units: [some_bit, two_bits]
    theta: [[-11, 22, 22], [-33, 22, 22]]
  - units: [sum, carry]
    theta: [[-9, 18, -18], [-9, 0, 18]]
names:
  sum: {zh: 和, ko: 합}
  carry: {zh: 进位, ko: 올림}
