# Maps
map_in_words:
  en: The value of {unit}, for {across} across and {up} upwards.
  zh: "{unit} 的取值图：横轴 {across}，纵轴 {up}。"
  ko: "{unit}의 값. 가로축은 {across}, 세로축은 {up}."
classes_in_words:
  en: The region of each class, for {across} across and {up} upwards.
  zh: 各类别的区域：横轴 {across}，纵轴 {up}。
  ko: 클래스별 영역. 가로축은 {across}, 세로축은 {up}.
winning_class: {en: the class that wins, zh: 胜出的类别, ko: 선택되는 클래스}
low: {en: low, zh: 低, ko: 낮음}
high: {en: high, zh: 高, ko: 높음}
expected_above: {en: "expected above {middle}", zh: "应高于 {middle}", ko: "{middle}보다 커야 함"}
expected_below: {en: "expected below {middle}", zh: "应低于 {middle}", ko: "{middle}보다 작아야 함"}
units_left_out:
  en: "Units not drawn: {n}."
  zh: 另有 {n} 个单元未画出。
  ko: 유닛 {n}개는 그리지 않았습니다.
