# Exercises
exercise: {en: Exercise, zh: 练习, ko: 연습 문제}
worth: {en: "Points: {points}", zh: "{points} 分", ko: "{points}점"}
hidden_at_most: {en: "Hidden units: at most {n}", zh: "隐藏单元最多 {n} 个", ko: "은닉 유닛 최대 {n}개"}
any_size: {en: Any number of hidden units, zh: 隐藏单元个数不限, ko: 은닉 유닛 수 제한 없음}
starter: {en: "Starter file:", zh: 起始文件：, ko: "시작 파일:"}
starter_and_data:
  en: "Starter file and data, to keep in one folder:"
  zh: 起始文件和数据（请放在同一个文件夹里）：
  ko: "시작 파일과 데이터(같은 폴더에 두세요):"
check_the_answer:
  en: "To check every public claim at home, put your answer {name} beside the starter, and run:"
  zh: "要在自己的电脑上检验全部公开的断言，请把答案 {name} 与起始文件放在一起，然后运行："
  ko: "공개된 주장을 내 컴퓨터에서 모두 검사하려면 답안({name})을 시작 파일 옆에 두고 실행하세요:"
has_secrets:
  en: Marking also checks secret claims.
  zh: 评分时还会检验保密的断言。
  ko: 채점할 때는 비공개 주장도 검사합니다.
no_playground:
  en: This exercise is too large to do in the page. Fill in the weights of its starter file.
  zh: 这道练习太大，无法在页面里完成。请在起始文件里填写权重。
  ko: 이 문제는 페이지에서 풀기에는 너무 큽니다. 시작 파일에 가중치를 채워 넣으세요.

# What a data entry asks
task_rows:
  en: "{file} has {total} rows."
  zh: "{file} 共有 {total} 行。"
  ko: "{file}에는 행이 {total}개 있습니다."
task_fails:
  en: At least one of these conditions must fail.
  zh: 以下要求不能全部成立。
  ko: 다음 조건 중 적어도 하나는 성립하지 않아야 합니다.
task_all_rows:
  en: Your network must get every row right.
  zh: 你的网络必须答对每一行。
  ko: 신경망이 모든 행을 맞혀야 합니다.
task_some_rows:
  en: Your network must get at least {n} of them right.
  zh: 你的网络至少要答对其中 {n} 行。
  ko: 신경망이 그중 {n}개 이상을 맞혀야 합니다.
task_class:
  en: For a row to be right, the class in the file must win.
  zh: 文件里的类别胜出，这一行才算对。
  ko: 파일에 적힌 클래스의 출력이 가장 커야 그 행을 맞힌 것입니다.
task_truth:
  en: For a row to be right, an output must be above 0.5 for True, and below it for False.
  zh: 文件里是 True 时输出高于 0.5，是 False 时低于 0.5，这一行才算对。
  ko: 파일의 값이 True이면 출력이 0.5보다 크고, False이면 0.5보다 작아야 그 행을 맞힌 것입니다.
task_digits:
  en: For a row to be right, each output must match the file to its last digit, and be within 0.01 of it.
  zh: 每个输出都与文件一致到最后一位，且相差不超过 0.01，这一行才算对。
  ko: 모든 출력이 파일의 값과 마지막 자리까지 맞고, 차이가 0.01 이하여야 그 행을 맞힌 것입니다.
task_equal:
  en: For a row to be right, each output must equal the number in the file.
  zh: 每个输出都等于文件里的数，这一行才算对。
  ko: 모든 출력이 파일의 값과 같아야 그 행을 맞힌 것입니다.
task_near:
  en: For a row to be right, each output must differ from the number in the file by less than {tolerance}.
  zh: 每个输出与文件里的数相差都小于 {tolerance}，这一行才算对。
  ko: 모든 출력에서 파일의 값과의 차이가 {tolerance}보다 작아야 그 행을 맞힌 것입니다.
task_noise:
  en: A row must stay right when its inputs are off by up to {noise}.
  zh: 输入的偏差不超过 {noise} 时答案始终正确，这一行才算对。
  ko: 입력이 {noise}까지 어긋나도 답이 맞아야 합니다.
task_within:
  en: The inputs never leave {within}.
  zh: 输入不会超出 {within}。
  ko: 입력은 {within} 범위를 벗어나지 않습니다.
task_recall:
  en: "For {names}: your network must find at least {limit} of the rows of that class (recall)."
  zh: "{names}：属于该类别的行，至少要认出 {limit}（召回率）。"
  ko: "{names}: 그 클래스의 행 가운데 {limit} 이상을 맞혀야 합니다(재현율)."
task_precision:
  en: "For {names}: at least {limit} of the rows predicted as that class must belong to it (precision)."
  zh: "{names}：被认成该类别的行，至少要有 {limit} 确实属于它（精确率）。"
  ko: "{names}: 그 클래스로 답한 행 가운데 {limit} 이상이 실제로 그 클래스여야 합니다(정밀도)."
task_error:
  en: "For {names}: the {score} must be at most {limit}."
  zh: "{names}：{score}不能超过 {limit}。"
  ko: "{names}의 {score}: {limit} 이하여야 합니다."
