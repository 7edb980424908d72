title: {en: A wrong XOR table, zh: 一张写错的异或表, ko: 잘못된 XOR 표}
description:
  en: A table headed XOR in a set of student notes, held to a network that does compute XOR.
  zh: 某份学生笔记里标着 XOR 的真值表，拿真正计算异或的网络来核对。
  ko: 어느 학생 노트에 XOR라고 적혀 있던 표를, 실제로 XOR를 계산하는 신경망과 대조합니다.
inputs: [x1, x2]
layers:
  - use: xor.yaml
cases:
  - input: [0, 0]
    output: 1
    fails: &xnor
      en: this is the output of XNOR
      zh: 这是 XNOR 的输出
      ko: XNOR의 출력을 적었음
  - {input: [0, 1], output: 0, fails: *xnor}
  - {input: [1, 1], output: 0}
  - input: [1, 1]
    output: 1
    fails:
      en: the row above gives this input the opposite answer
      zh: 同一个输入，上一行的答案正好相反
      ko: 같은 입력인데 바로 위 행과 답이 반대임
