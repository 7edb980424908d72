# Each panel's caption, text alternative and labels.
ring_with_line:
  caption:
    en: Any straight line leaves bad parts among the good ones.
    zh: 无论直线怎么画，合格品一侧总混着次品。
    ko: 직선을 어떻게 그어도 양품 쪽에 불량품이 섞입니다.
  alt:
    en: Good parts cluster in the middle, ringed by bad ones. A straight line cuts off only a few bad parts.
    zh: 合格品聚在中间，次品围成一圈。一条直线只能切掉少数次品。
    ko: 양품이 가운데에 모여 있고 불량품이 그 둘레를 에워쌉니다. 직선은 불량품 몇 개만 잘라 냅니다.
  works: &works {en: good part, zh: 合格品, ko: 양품}
  fails: &fails {en: bad part, zh: 次品, ko: 불량품}
ring_with_circle:
  caption:
    en: A circle separates them.
    zh: 一个圆就能把它们分开。
    ko: 원을 그리면 깔끔하게 나뉩니다.
  alt:
    en: The same parts, with a circle that has every good part inside it and every bad part outside.
    zh: 同一批零件，一个圆把所有合格品圈在里面，所有次品留在外面。
    ko: 같은 부품들입니다. 양품은 모두 원 안에, 불량품은 모두 원 밖에 있습니다.
  works: *works
  fails: *fails
growth:
  caption:
    en: The cubic terms soon leave the chart.
    zh: 三次项很快就冲出了图外。
    ko: 삼차항은 얼마 못 가 그래프를 벗어납니다.
  alt:
    en: Terms against features. Linear terms stay near the floor, quadratic terms curve up into the thousands, and cubic terms rise far faster.
    zh: 项数随特征数的变化。一次项贴近底部，二次项向上弯曲达到数千，三次项上升得快得多。
    ko: 특성 수에 따른 항의 수입니다. 일차항은 바닥에 붙어 있고, 이차항은 수천 개까지 휘어 오르며, 삼차항은 훨씬 빨리 치솟습니다.
  features: &features {en: features, zh: 特征数, ko: 특성 수}
  terms: &terms {en: terms, zh: 项数, ko: 항의 수}
  linear: {en: linear, zh: 一次项, ko: 일차항}
  quadratic: {en: quadratic, zh: 二次项, ko: 이차항}
  cubic: {en: cubic, zh: 三次项, ko: 삼차항}
growth_on_log_scales:
  caption:
    en: The same curves on logarithmic scales, marked at 100 and 2,500 features.
    zh: 同样的曲线画在对数坐标上，标出了 100 个和 2,500 个特征处的值。
    ko: 같은 곡선을 로그 눈금으로 그리고, 특성이 100개와 2,500개인 곳을 표시했습니다.
  alt:
    en: On logarithmic scales the three curves are nearly straight. Quadratic terms reach the millions, and cubic terms the billions.
    zh: 在对数坐标上，三条曲线近似直线。二次项达到数百万，三次项达到数十亿。
    ko: 로그 눈금에서는 세 곡선이 거의 직선입니다. 이차항은 수백만 개, 삼차항은 수십억 개에 이릅니다.
  features: *features
  terms: *terms
car:
  caption: {en: What you see, zh: 人眼看到的图像, ko: 사람이 보는 것}
  alt:
    en: A coarse grey picture of a car, with a frame around its front wheel.
    zh: 一张粗糙的汽车灰度图，前轮处有一个方框。
    ko: 거친 회색조 자동차 그림입니다. 앞바퀴 둘레에 테두리가 있습니다.
car_as_numbers:
  caption:
    en: What the computer gets, inside the frame
    zh: 计算机读到的数字（方框内）
    ko: 컴퓨터가 받는 것(테두리 안)
  alt:
    en: The wheel as a grid of numbers, low where the picture is dark and high where it is bright.
    zh: 车轮变成一格格数字，暗处数值小，亮处数值大。
    ko: 바퀴를 숫자 격자로 나타냈습니다. 어두운 곳은 작은 수, 밝은 곳은 큰 수입니다.
neuron:
  caption: {en: A neuron, zh: 神经元, ko: 뉴런}
  alt:
    en: Branching dendrites lead into a cell body, and one long axon carries spikes away from it.
    zh: 分叉的树突汇入细胞体，一根长长的轴突把脉冲传出去。
    ko: 가지를 친 수상돌기가 세포체로 모이고, 긴 축삭 하나가 스파이크를 내보냅니다.
  in: {en: dendrites, zh: 树突, ko: 수상돌기}
  middle: {en: cell body, zh: 细胞体, ko: 세포체}
  out: {en: axon, zh: 轴突, ko: 축삭}
  spikes: {en: spikes, zh: 脉冲, ko: 스파이크}
logistic_unit:
  caption: {en: A logistic unit, zh: 逻辑单元, ko: 로지스틱 유닛}
  alt:
    en: A bias unit and three inputs, each with a weight, lead into a unit that adds them up and applies the sigmoid. One output leaves it.
    zh: 偏置单元和三个输入各带一个权重，汇入一个单元；它先求和，再经过 sigmoid，给出一个输出。
    ko: 편향 유닛과 입력 세 개가 저마다 가중치를 거쳐 유닛으로 들어갑니다. 유닛은 이를 더하고 시그모이드를 적용해 출력 하나를 냅니다.
  in: {en: inputs, zh: 输入, ko: 입력}
  middle: {en: "sum, then sigmoid", zh: 求和，再经 sigmoid, ko: 합과 시그모이드}
  out: {en: output, zh: 输出, ko: 출력}
sigmoid:
  caption:
    en: The sigmoid squeezes any number into the range from 0 to 1.
    zh: sigmoid 把任何数都压到 0 与 1 之间。
    ko: 시그모이드는 어떤 수든 0과 1 사이로 압축합니다.
  alt:
    en: An S-shaped curve that rises from almost 0 on the left, through one half in the middle, to almost 1 on the right.
    zh: 一条 S 形曲线，左边接近 0，中间经过二分之一，右边接近 1。
    ko: 왼쪽의 0 근처에서 출발해 가운데에서 0.5를 지나고 오른쪽에서 1에 다가가는 S자 곡선입니다.
and_corners:
  caption: {en: AND, zh: 与（AND）, ko: AND}
  alt:
    en: Only the top right corner of the square is 1, and a line cuts it off.
    zh: 正方形只有右上角是 1，一条直线把它切了下来。
    ko: 정사각형의 오른쪽 위 꼭짓점만 1이고, 직선이 그 점을 잘라 냅니다.
or_corners:
  caption: {en: OR, zh: 或（OR）, ko: OR}
  alt:
    en: Only the bottom left corner of the square is 0, and a line cuts it off.
    zh: 正方形只有左下角是 0，一条直线把它切了下来。
    ko: 정사각형의 왼쪽 아래 꼭짓점만 0이고, 직선이 그 점을 잘라 냅니다.
xor_corners:
  caption: {en: XOR, zh: 异或（XOR）, ko: XOR}
  alt:
    en: The top left and bottom right corners are 1, and the other two are 0. No line separates them.
    zh: 左上角和右下角是 1，另外两个角是 0。没有直线能把它们分开。
    ko: 왼쪽 위와 오른쪽 아래 꼭짓점은 1, 나머지 둘은 0입니다. 어떤 직선으로도 나눌 수 없습니다.
xnor_by_inputs:
  caption:
    en: What the hidden layer sees. Blue points should give 1.
    zh: 隐藏层的输入。蓝色的点应当输出 1。
    ko: 은닉층이 보는 것. 파란 점은 1을 내야 합니다.
  alt:
    en: The four inputs as corners of a square. A and D, where the inputs agree, are opposite each other, as are B and C.
    zh: 四种输入是正方形的四个角。输入相同的 A 与 D 相对，B 与 C 也相对。
    ko: 네 입력이 정사각형의 꼭짓점에 있습니다. 입력이 같은 A와 D가 마주 보고, B와 C도 마주 봅니다.
xnor_by_hidden_units:
  caption:
    en: What the output unit sees. B and C are now one point.
    zh: 输出单元的输入。B 和 C 成了同一个点。
    ko: 출력 유닛이 보는 것. B와 C는 이제 한 점입니다.
  alt:
    en: Placed by their hidden values, B and C meet at the origin, and one line separates them from A and D.
    zh: 按隐藏层的取值摆放，B 和 C 在原点重合，一条直线就把它们与 A、D 分开。
    ko: 은닉층의 값에 따라 놓으면 B와 C가 원점에서 만나고, 직선 하나가 이들을 A, D와 가릅니다.
