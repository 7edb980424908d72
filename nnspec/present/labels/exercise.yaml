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
  en: "To check every public claim at home, put a copy of your answer beside the starter, name it mine.yaml, and run:"
  zh: 要在自己的电脑上检验全部公开的断言，请把答案复制一份，命名为 mine.yaml，与起始文件放在一起，然后运行：
  ko: "공개된 주장을 내 컴퓨터에서 모두 검사하려면 답안의 사본을 시작 파일 옆에 mine.yaml로 저장한 뒤 실행하세요:"
has_secrets:
  en: Marking also checks secret claims.
  zh: 评分时还会检验保密的断言。
  ko: 채점할 때는 비공개 주장도 검사합니다.
no_playground:
  en: This exercise is too large to do in the page. Fill in the weights of its starter file.
  zh: 这道练习太大，无法在页面里完成。请在起始文件里填写权重。
  ko: 이 문제는 페이지에서 풀기에는 너무 큽니다. 시작 파일에 가중치를 채워 넣으세요.
