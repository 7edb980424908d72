# Questions to work out by hand
quiz_of: {en: "Questions: {title}", zh: "练习题：{title}", ko: "연습 문제: {title}"}
quiz_count: {en: "Question {n} of {total}.", zh: "第 {n} 题，共 {total} 题。", ko: "문제 {n}/{total}."}
quiz_task:
  en: >-
    Each row holds the weights of one unit. Work out its weighted sum z and its activation a.
    If you round, keep at least two decimals.
  zh: 每一行是一个单元的权重。请求出各单元的加权和 z 与激活值 a。如需四舍五入，请至少保留两位小数。
  ko: 각 행은 유닛 하나의 가중치입니다. 유닛마다 가중합 z와 활성값 a를 구하세요. 반올림할 때는 소수점 아래 두 자리 이상을 남기세요.
quiz_standardized:
  en: The inputs are already standardised.
  zh: 输入已经过标准化。
  ko: 입력은 이미 표준화되어 있습니다.
quiz_phi:
  en: ", where Φ is the standard normal distribution function"
  zh: ，其中 Φ 是标准正态分布函数
  ko: " (Φ는 표준정규분포의 누적분포함수)"
quiz_gap:
  en: "{step} of unit {unit} in layer {layer}"
  zh: "第 {layer} 层第 {unit} 个单元的 {step}"
  ko: "{layer}층 {unit}번 유닛의 {step}"

# The class
quiz_which: {en: "Which class wins?", zh: 结果是哪个类别？, ko: "어느 클래스일까요?"}
quiz_outputs:
  en: "The output units stand for: {classes}."
  zh: "各输出单元对应的类别：{classes}。"
  ko: "출력 유닛별 클래스: {classes}."
quiz_two_classes:
  en: "If the output unit's {unit} is above {threshold}, it is “{second}”. Otherwise it is “{first}”."
  zh: "输出单元的 {unit} 大于 {threshold} 时是“{second}”，否则是“{first}”。"
  ko: "출력 유닛의 {unit} 값이 {threshold}보다 크면 “{second}”, 그렇지 않으면 “{first}”입니다."
quiz_winner: {en: "The class is “{name}”.", zh: "类别是“{name}”。", ko: "클래스는 “{name}”입니다."}
quiz_largest:
  en: Not yet. The class with the largest output wins.
  zh: 还不对。输出最大的类别才是结果。
  ko: 아직 정답이 아닙니다. 출력이 가장 큰 클래스를 고르세요.
quiz_compare:
  en: Not yet. Compare the output unit's value with the threshold.
  zh: 还不对。请把输出单元的值与阈值比较。
  ko: 아직 정답이 아닙니다. 출력 유닛의 값을 임곗값과 비교해 보세요.

# What an answer is told
quiz_right: {en: Right., zh: 正确。, ko: 맞았습니다.}
quiz_follows:
  en: This step is right. Only an earlier value is wrong.
  zh: 这一步没错，错的是前面的值。
  ko: 이 단계는 맞았습니다. 앞에서 구한 값이 틀렸을 뿐입니다.
quiz_carried:
  en: "This value may come from a mistake in an earlier step. {mistake}"
  zh: "这个值可能来自前面某一步的错误：{mistake}"
  ko: "앞 단계의 실수에서 나온 값으로 보입니다. {mistake}"
quiz_wrong_z:
  en: Not yet. Multiply each weight by its input, take care with the signs, and add the bias.
  zh: 还不对。把每个权重与对应的输入相乘，注意正负号，再加上偏置。
  ko: 아직 정답이 아닙니다. 부호에 주의하며 가중치와 입력을 각각 곱하고 편향을 더하세요.
quiz_wrong_a:
  en: Not yet. Put z into the formula above, and keep at least two decimals.
  zh: 还不对。把 z 代入上面的公式，并至少保留两位小数。
  ko: 아직 정답이 아닙니다. 위 식에 z를 넣고 소수점 아래 두 자리 이상을 남기세요.
quiz_not_a_number:
  en: Type one number, with a point, such as −0.75.
  zh: 请输入一个数，例如 −0.75。
  ko: −0.75처럼 숫자 하나를 입력하세요.
quiz_solved: {en: All your answers are right. Well done!, zh: 全部正确，做得好！, ko: 모두 맞았습니다. 잘했습니다!}

# The page's buttons
quiz_show: {en: Show the working, zh: 查看解题过程, ko: 풀이 보기}
quiz_hide: {en: Hide the working, zh: 收起解题过程, ko: 풀이 숨기기}
quiz_another: {en: Another question, zh: 换一题, ko: 다른 문제}
quiz_needs_script:
  en: With JavaScript on, your answers are checked here.
  zh: 启用 JavaScript 后，这里会检查你的答案。
  ko: JavaScript를 켜면 여기에서 답을 채점해 줍니다.

# On paper
quiz_question: {en: "Question {code}", zh: "题号 {code}", ko: "문제 {code}"}
quiz_name: {en: "Name:", zh: 姓名：, ko: "이름:"}
quiz_key: {en: "Key: {title}", zh: "答案：{title}", ko: "정답: {title}"}
quiz_margins:
  en: >-
    An answer is right if it is within the margin after ±. The margin lets you round each step to
    two decimals.
  zh: 答案的误差不超过 ± 后面的数即为正确。计算过程中保留两位小数，结果不会超出这个范围。
  ko: 오차가 ± 뒤의 값 이내이면 정답입니다. 계산 도중 소수점 아래 두 자리로 반올림해도 이 범위를 벗어나지 않습니다.
