# The terms of the notes, in English alphabetical order. The `glossary` fence renders them.
- en: accuracy
  zh: 准确率
  ko: 정확도
  meaning:
    en: The share of examples that a classifier gets right.
    zh: 分类器答对的样本所占的比例。
    ko: 분류기가 맞힌 예제의 비율.
  also:
    en: [classification accuracy]
    zh: [正确率, 准确度]
    ko: [정답률, 정분류율]
  chapter: notes/09-digits.md#scores
- en: activation
  zh: 激活值
  ko: 활성값
  meaning:
    en: The value that a unit puts out. $a_i^{(j)}$ is that of unit $i$ in layer $j$.
    zh: 单元输出的值。$a_i^{(j)}$ 是第 $j$ 层第 $i$ 个单元的激活值。
    ko: 유닛이 내보내는 값. $a_i^{(j)}$는 $j$번째 층 $i$번째 유닛의 활성값입니다.
  also:
    en: [activation value]
    zh: [激励值, 活性值]
    ko: [활성화 값, 활성도, 액티베이션]
  chapter: notes/03-layers.md#notation
- en: activation function
  zh: 激活函数
  ko: 활성화 함수
  meaning:
    en: The function $g$ that turns a unit’s weighted sum into its output.
    zh: 把单元的加权和变成输出的函数 $g$。
    ko: 유닛의 가중합을 출력으로 바꾸는 함수 $g$.
  also:
    en: [transfer function, non-linearity]
    zh: [激励函数, 传递函数]
    ko: [활성 함수, 전달 함수]
  chapter: notes/02-logistic-unit.md#sigmoid
- en: adversarial example
  zh: 对抗样本
  ko: 적대적 예제
  meaning:
    en: An input that has been changed a little, in just the way that fools a network.
    zh: 为了骗过网络而特意做了微小改动的输入。
    ko: 신경망을 속이도록 일부러 조금 바꾼 입력.
  also:
    en: [adversarial input, adversarial sample]
    zh: [对抗样例, 对抗性样本]
    ko: [적대적 사례, 적대적 샘플]
  chapter: notes/09-digits.md#noise
- en: AND
  zh: 与
  ko: 논리곱
  meaning:
    en: The gate that outputs 1 only when both inputs are 1.
    zh: 只有两个输入都为 1 时才输出 1 的门。
    ko: 두 입력이 모두 1일 때만 1을 출력하는 게이트.
  also:
    en: [AND gate, conjunction]
    zh: [与门, 逻辑与, 合取]
    ko: [AND 게이트, 앤드]
  chapter: notes/05-gates.md#and
- en: architecture
  zh: 网络结构
  ko: 신경망 구조
  meaning:
    en: How many layers a network has, and how many units are in each.
    zh: 网络有几层，每层有几个单元。
    ko: 층이 몇 개이고 층마다 유닛이 몇 개인지를 이르는 말.
  also:
    en: [topology, network structure]
    zh: [架构, 网络架构, 拓扑结构]
    ko: [아키텍처, 네트워크 구조]
  chapter: notes/07-features.md#architectures
- en: asymptotically
  zh: 渐近地
  ko: 점근적으로
  meaning:
    en: Coming ever closer without arriving, as the sigmoid approaches its asymptotes, 0 and 1.
    zh: 越来越近却永远到不了，就像 sigmoid 趋近 0 和 1 这两条渐近线那样。
    ko: 시그모이드가 점근선인 0과 1에 다가가듯, 한없이 가까워지되 닿지는 않는 모양.
  also:
    zh: [渐近]
    ko: [점근]
  chapter: notes/02-logistic-unit.md#sigmoid
- en: auditory cortex
  zh: 听觉皮层
  ko: 청각 피질
  meaning:
    en: The part of the brain that normally processes sound.
    zh: 大脑中通常负责处理声音的区域。
    ko: 뇌에서 본래 소리를 처리하는 부분.
  also:
    zh: [听觉皮质, 听皮层]
    ko: [청각 겉질]
  chapter: notes/02-logistic-unit.md#brain
- en: axon
  zh: 轴突
  ko: 축삭
  meaning:
    en: The long fibre that carries a neuron’s output.
    zh: 把神经元的输出传出去的长纤维。
    ko: 뉴런의 출력을 내보내는 긴 섬유.
  also:
    en: [nerve fibre]
    zh: [轴索]
    ko: [축삭돌기, 축색, 액손]
  chapter: notes/02-logistic-unit.md#brain
- en: backpropagation
  zh: 反向传播
  ko: 역전파
  meaning:
    en: Passing the error backwards through the layers, to find how each weight should move.
    zh: 把误差逐层往回传，求出每个权重该怎样调整。
    ko: 오차를 출력층에서 입력층 쪽으로 거꾸로 전달해 각 가중치를 어떻게 고칠지 알아내는 방법.
  also:
    en: [backprop, backward propagation, backward pass]
    zh: [误差反向传播, 后向传播, 逆传播, BP 算法]
    ko: [오차 역전파, 오류 역전파, 역방향 전파, 백프로퍼게이션]
  chapter: notes/04-forward-propagation.md#backwards
- en: bias
  zh: 偏置
  ko: 편향
  meaning:
    en: 'The weight $\theta_0$: a unit’s sum when all its inputs are 0.'
    zh: 权重 $\theta_0$，即输入全为 0 时单元的加权和。
    ko: 가중치 $\theta_0$. 입력이 모두 0일 때 유닛의 가중합입니다.
  also:
    en: [intercept, offset, bias term]
    zh: [偏置项, 偏差, 偏移量, 截距]
    ko: [바이어스, 절편, 편향 항]
  chapter: notes/02-logistic-unit.md#sum
- en: bias unit
  zh: 偏置单元
  ko: 편향 유닛
  meaning:
    en: An extra unit whose value is always 1. Nothing feeds it.
    zh: 取值恒为 1 的附加单元，它没有输入。
    ko: 값이 언제나 1인 추가 유닛. 들어오는 연결이 없습니다.
  also:
    en: [bias node, bias neuron]
    zh: [偏置节点, 偏置神经元, 偏差单元]
    ko: [바이어스 유닛, 편향 노드, 편향 뉴런]
  chapter: notes/02-logistic-unit.md#sum
- en: claim
  zh: 断言
  ko: 주장
  meaning:
    en: A statement in a spec of what its network must do. Each one is a test.
    zh: 规格文件中关于网络应当做到什么的陈述。每条断言都是一项测试。
    ko: 신경망이 해야 할 일을 명세에 적은 것. 주장 하나가 테스트 하나입니다.
  also:
    en: [assertion]
    zh: [声明, 论断]
    ko: [단언, 어서션]
  chapter: notes/06-xor.md#wrong-table
- en: class
  zh: 类别
  ko: 클래스
  meaning:
    en: One of the answers among which a classifier chooses.
    zh: 分类器可以选择的答案之一。
    ko: 분류기가 고를 수 있는 답 하나하나.
  also:
    en: [category]
    zh: [类, 种类]
    ko: [범주, 부류, 카테고리]
  chapter: notes/08-one-vs-all.md
- en: confusion matrix
  zh: 混淆矩阵
  ko: 혼동 행렬
  meaning:
    en: A table that counts the examples for each pair of true class and predicted class.
    zh: 按真实类别和预测类别的每种组合统计样本数的表。
    ko: 실제 클래스와 예측 클래스의 조합마다 예제 수를 센 표.
  also:
    en: [error matrix]
    zh: [误差矩阵]
    ko: [오차 행렬, 컨퓨전 매트릭스]
  chapter: notes/09-digits.md#scores
- en: counterexample
  zh: 反例
  ko: 반례
  meaning:
    en: An input for which a claim is false. One is enough to refute it.
    zh: 使断言不成立的输入。一个就足以推翻断言。
    ko: 주장이 성립하지 않는 입력. 하나만 있어도 주장이 반증됩니다.
  also:
    ko: [반증 사례]
  chapter: notes/06-xor.md#noise
- en: decision boundary
  zh: 决策边界
  ko: 결정 경계
  meaning:
    en: The inputs at which a classifier changes its answer.
    zh: 输入空间中不同预测类别之间的分界。
    ko: 분류기의 답이 바뀌는 입력들의 집합.
  also:
    en: [decision surface]
    zh: [判定边界, 决策面, 分类边界]
    ko: [결정 경계선, 결정면, 의사 결정 경계, 디시전 바운더리]
  chapter: notes/01-why-networks.md
- en: dendrite
  zh: 树突
  ko: 수상돌기
  meaning:
    en: A branching fibre that carries signals into a neuron.
    zh: 把信号传入神经元的分叉纤维。
    ko: 뉴런으로 신호를 들여오는, 가지를 친 섬유.
  also:
    en: [dendron]
    zh: [枝状突起]
    ko: [가지돌기, 덴드라이트]
  chapter: notes/02-logistic-unit.md#brain
- en: element-wise
  zh: 逐元素
  ko: 원소별
  meaning:
    en: Done to each entry separately, as in $g(z)$ or the product $v \odot w$.
    zh: 对每个元素分别运算，如 $g(z)$ 或乘积 $v \odot w$。
    ko: $g(z)$나 곱 $v \odot w$처럼 원소마다 따로 계산하는 방식.
  also:
    en: [entry-wise, component-wise, pointwise]
    zh: [按元素, 逐点]
    ko: [요소별, 성분별]
  chapter: notes/04-forward-propagation.md#vectorised
- en: error
  zh: 误差
  ko: 오차
  meaning:
    en: How far a network’s outputs are from the right answers. Training makes it smaller.
    zh: 网络的输出与正确答案相差多少。训练就是要减小它。
    ko: 신경망의 출력이 정답에서 벗어난 정도. 훈련은 이 값을 줄여 나갑니다.
  also:
    en: [loss, cost, loss function, cost function]
    zh: [损失, 代价, 损失函数, 代价函数]
    ko: [손실, 비용, 손실 함수, 비용 함수, 에러]
  chapter: notes/07-features.md#watch
- en: feature
  zh: 特征
  ko: 특성
  meaning:
    en: One number that describes an example, whether measured or computed.
    zh: 描述样本的一个数，可以是测得的，也可以是算出的。
    ko: 예제를 나타내는 수 하나. 측정한 값일 수도, 계산한 값일 수도 있습니다.
  also:
    en: [attribute, input variable, predictor]
    zh: [属性, 特征量]
    ko: [특징, 피처, 속성]
  chapter: notes/01-why-networks.md
- en: forward propagation
  zh: 前向传播
  ko: 순전파
  meaning:
    en: Computing a network’s output, a layer at a time from the inputs.
    zh: 从输入开始逐层计算，得到网络的输出。
    ko: 입력에서 출발해 한 층씩 계산하여 신경망의 출력을 얻는 과정.
  also:
    en: [forward pass, feedforward, forward prop]
    zh: [正向传播, 前馈, 向前传播, 前向计算]
    ko: [순방향 전파, 전방 전파, 피드포워드, 포워드 프로퍼게이션]
  chapter: notes/04-forward-propagation.md
- en: gate
  zh: 逻辑门
  ko: 게이트
  meaning:
    en: A device whose inputs and output are each 0 or 1.
    zh: 输入和输出都只取 0 或 1 的装置。
    ko: 입력과 출력이 모두 0 또는 1인 장치.
  also:
    en: [logic gate]
    zh: [门电路, 门]
    ko: [논리 게이트, 논리 소자]
  chapter: notes/05-gates.md
- en: half adder
  zh: 半加器
  ko: 반가산기
  meaning:
    en: A circuit that adds two bits. Their sum is XOR, and the carry is AND.
    zh: 把两个二进制位相加的电路：和是两者的异或，进位是两者的与。
    ko: 비트 두 개를 더하는 회로. 합은 XOR, 올림은 AND입니다.
  also:
    zh: [半加法器]
    ko: [반덧셈기, 하프 애더]
  chapter: notes/10-lab.md#half-adder
- en: hidden layer
  zh: 隐藏层
  ko: 은닉층
  meaning:
    en: Any layer between the inputs and the outputs.
    zh: 输入层与输出层之间的任何一层。
    ko: 입력층과 출력층 사이에 있는 층.
  also:
    en: [intermediate layer, middle layer]
    zh: [隐层, 隐含层, 中间层]
    ko: [숨은 층, 중간층, 히든 레이어]
  chapter: notes/03-layers.md#layers
- en: hypothesis
  zh: 假设函数
  ko: 가설
  meaning:
    en: The model’s output for an input, written $h_\Theta(x)$ or $h(x)$.
    zh: 模型对某个输入给出的输出，记作 $h_\Theta(x)$ 或 $h(x)$。
    ko: 입력에 대한 모델의 출력. $h_\Theta(x)$ 또는 $h(x)$로 씁니다.
  also:
    en: [hypothesis function]
    zh: [假设, 预测函数]
    ko: [가설 함수, 예측 함수]
  chapter: notes/02-logistic-unit.md#sigmoid
- en: input
  zh: 输入
  ko: 입력
  meaning:
    en: A number that is fed to a unit or a network.
    zh: 送进单元或网络的数。
    ko: 유닛이나 신경망에 넣는 수.
  also:
    en: [input value]
    zh: [输入值]
    ko: [입력값, 인풋]
  chapter: notes/02-logistic-unit.md#sum
- en: input layer
  zh: 输入层
  ko: 입력층
  meaning:
    en: Layer 1, which holds the features and computes nothing.
    zh: 第 1 层，只存放特征，不做计算。
    ko: 첫 번째 층. 특성을 담기만 하고 계산은 하지 않습니다.
  also:
    ko: [입력 계층, 입력 레이어, 인풋 레이어]
  chapter: notes/03-layers.md#layers
- en: jam-packed
  zh: 塞满的
  ko: 빽빽이 들어찬
  meaning:
    en: Completely full, as the brain is of neurons.
    zh: 挤得满满的，就像大脑里挤满了神经元。
    ko: 뇌에 뉴런이 들어찬 것처럼 빈틈없이 가득한.
  also:
    en: [crammed]
    zh: [挤满的]
    ko: [꽉 찬]
  chapter: notes/02-logistic-unit.md#brain
- en: label
  zh: 标签
  ko: 레이블
  meaning:
    en: The right answer for an example, written $y$.
    zh: 样本的正确答案，记作 $y$。
    ko: 예제의 정답. $y$로 씁니다.
  also:
    en: [target, ground truth]
    zh: [标记, 标注, 目标值]
    ko: [라벨, 타깃, 목푯값]
  chapter: notes/08-one-vs-all.md#one-hot
- en: layer
  zh: 层
  ko: 층
  meaning:
    en: Units that stand side by side, at the same distance from the inputs.
    zh: 并排的一组单元，它们离输入同样远。
    ko: 입력에서 같은 거리에 나란히 놓인 유닛들.
  also:
    zh: [网络层]
    ko: [레이어, 계층]
  chapter: notes/03-layers.md#layers
- en: linear layer
  zh: 线性层
  ko: 선형 층
  meaning:
    en: A layer with the identity activation, which passes its sums on unchanged. Any stack of them equals one.
    zh: 采用恒等激活、把加权和原样传出去的层。叠多少层都等于一层。
    ko: 활성화 함수가 항등 함수여서 가중합을 그대로 내보내는 층. 아무리 쌓아도 한 층과 같습니다.
  also:
    ko: [선형 계층, 선형 레이어]
  chapter: notes/04-forward-propagation.md#linear
- en: linearly separable
  zh: 线性可分
  ko: 선형 분리 가능
  meaning:
    en: Said of two classes that a straight line, or a flat plane, can divide.
    zh: 指两个类别能被一条直线或一个平面分开。
    ko: 직선이나 평면 하나로 두 클래스를 나눌 수 있다는 뜻.
  also:
    en: [linear separability]
    zh: [线性可分性, 线性可分离]
    ko: [선형 분리, 선형 분리 가능성]
  chapter: notes/06-xor.md#one-unit
- en: logistic regression
  zh: 逻辑回归
  ko: 로지스틱 회귀
  meaning:
    en: The classifier $h(x) = g(\theta^T x)$. Unlike linear regression, it ends in a sigmoid.
    zh: 分类器 $h(x) = g(\theta^T x)$。与线性回归不同，它最后要经过 sigmoid。
    ko: 분류기 $h(x) = g(\theta^T x)$. 선형 회귀와 달리 마지막에 시그모이드를 거칩니다.
  also:
    en: [logit model, logit regression]
    zh: [对数几率回归, 逻辑斯谛回归, 逻辑斯蒂回归, logistic 回归]
    ko: [로지스틱 회귀 분석, 로짓 모형]
  chapter: notes/01-why-networks.md
- en: logistic unit
  zh: 逻辑单元
  ko: 로지스틱 유닛
  meaning:
    en: 'An artificial neuron: a weighted sum, then the sigmoid.'
    zh: 一种人工神经元：先求加权和，再经过 sigmoid。
    ko: 가중합을 구한 뒤 시그모이드를 적용하는 인공 뉴런.
  also:
    en: [sigmoid neuron, sigmoid unit, logistic neuron]
    zh: [逻辑斯谛单元, sigmoid 神经元]
    ko: [시그모이드 뉴런, 로지스틱 뉴런]
  chapter: notes/02-logistic-unit.md#sigmoid
- en: multiplexer
  zh: 多路选择器
  ko: 멀티플렉서
  meaning:
    en: A circuit in which a switch chooses the input that reaches the output.
    zh: 由开关决定把哪个输入送到输出的电路。
    ko: 어느 입력을 출력으로 내보낼지 스위치로 고르는 회로.
  also:
    en: [mux, data selector]
    zh: [数据选择器, 多路复用器]
    ko: [다중화기, 먹스, 데이터 선택기]
  chapter: notes/10-lab.md#multiplexer
- en: NAND
  zh: 与非
  ko: 부정 논리곱
  meaning:
    en: The gate that outputs 0 only when both inputs are 1.
    zh: 只有两个输入都为 1 时才输出 0 的门。
    ko: 두 입력이 모두 1일 때만 0을 출력하는 게이트.
  also:
    en: [NAND gate]
    zh: [与非门]
    ko: [NAND 게이트, 낸드]
  chapter: notes/05-gates.md#exercises
- en: negation
  zh: 否定
  ko: 부정
  meaning:
    en: Swapping true and false. The NOT gate does it.
    zh: 把真假对调。非门（NOT）做的就是这件事。
    ko: 참과 거짓을 뒤바꾸는 것. NOT 게이트가 하는 일입니다.
  also:
    en: [NOT, NOT gate, inverter]
    zh: [取反, 非, 非门, 逻辑非]
    ko: [NOT 게이트, 논리 부정, 인버터]
  chapter: notes/05-gates.md#not
- en: neural network
  zh: 神经网络
  ko: 신경망
  meaning:
    en: >-
      Units wired together, so that the outputs of some are the inputs of others. The kind in
      these notes is the multilayer perceptron (MLP).
    zh: 连在一起的许多单元，一些单元的输出是另一些单元的输入。本讲义讲的是其中的多层感知机（MLP，又译多层感知器）。
    ko: 어떤 유닛의 출력이 다른 유닛의 입력이 되도록 유닛들을 연결한 것. 이 노트에서는 그중 다층 퍼셉트론(MLP)을 다룹니다.
  also:
    en: [neural net, artificial neural network, ANN]
    zh: [人工神经网络]
    ko: [인공 신경망, 뉴럴 네트워크]
  chapter: notes/01-why-networks.md#pictures
- en: neuron
  zh: 神经元
  ko: 뉴런
  meaning:
    en: A nerve cell; also, loosely, a unit of a network.
    zh: 神经细胞；也泛指网络中的单元。
    ko: 신경 세포. 신경망의 유닛을 가리키기도 합니다.
  also:
    en: [neurone, nerve cell, unit, node]
    zh: [神经细胞, 单元, 节点]
    ko: [신경 세포, 유닛, 노드, 뉴론]
  chapter: notes/02-logistic-unit.md#brain
- en: noise
  zh: 噪声
  ko: 잡음
  meaning:
    en: Small, unwanted changes in the inputs.
    zh: 输入中不希望出现的微小偏差。
    ko: 입력에 섞여 드는, 원하지 않는 작은 변화.
  also:
    en: [perturbation]
    zh: [噪音, 扰动]
    ko: [노이즈, 섭동]
  chapter: notes/06-xor.md#noise
- en: NOR
  zh: 或非
  ko: 부정 논리합
  meaning:
    en: The gate that outputs 1 only when both inputs are 0.
    zh: 只有两个输入都为 0 时才输出 1 的门。
    ko: 두 입력이 모두 0일 때만 1을 출력하는 게이트.
  also:
    en: [NOR gate]
    zh: [或非门]
    ko: [NOR 게이트, 노어]
  chapter: notes/05-gates.md#nor
- en: one-hot vector
  zh: 独热向量
  ko: 원-핫 벡터
  meaning:
    en: A vector with a 1 in the place of one class, and 0 everywhere else.
    zh: 某个类别的位置为 1、其余位置全为 0 的向量。
    ko: 한 클래스의 자리만 1이고 나머지는 모두 0인 벡터.
  also:
    en: [one-hot, one-hot encoding, one-of-K]
    zh: [独热编码, 独热码, 一位有效编码]
    ko: [원-핫, 원-핫 인코딩]
  chapter: notes/08-one-vs-all.md#one-hot
- en: one-vs-all
  zh: 一对多
  ko: 일대다
  meaning:
    en: Classifying with an output for each class. The largest output wins.
    zh: 每个类别一个输出的分类方法，输出最大者胜出。
    ko: 클래스마다 출력을 하나씩 두고 가장 큰 출력을 고르는 분류 방법.
  also:
    en: [one-vs-rest, one-versus-all, one-versus-rest, one-against-all, OvA, OvR]
    zh: [一对其余, 一对余, 一对所有]
    ko: [일대나머지, 일대전부]
  chapter: notes/08-one-vs-all.md#outputs
- en: OR
  zh: 或
  ko: 논리합
  meaning:
    en: The gate that outputs 1 when at least one input is 1.
    zh: 至少一个输入为 1 时输出 1 的门。
    ko: 입력이 하나라도 1이면 1을 출력하는 게이트.
  also:
    en: [OR gate, disjunction, inclusive or]
    zh: [或门, 逻辑或, 析取]
    ko: [OR 게이트, 오어]
  chapter: notes/05-gates.md#or
- en: output layer
  zh: 输出层
  ko: 출력층
  meaning:
    en: The last layer, whose activations are the network’s answer.
    zh: 最后一层，它的激活值就是网络的答案。
    ko: 마지막 층. 이 층의 활성값이 신경망의 답입니다.
  also:
    en: [last layer, final layer]
    zh: [最后一层]
    ko: [출력 계층, 출력 레이어, 아웃풋 레이어]
  chapter: notes/03-layers.md#layers
- en: overfitting
  zh: 过拟合
  ko: 과적합
  meaning:
    en: Fitting the accidents of the training examples, and so failing on new ones.
    zh: 把训练样本中的偶然因素也学了进去，因而在新样本上出错。
    ko: 훈련 예제에 우연히 섞인 잡음까지 외워 새 예제에서 틀리는 현상.
  also:
    en: [overfit, overtraining]
    zh: [过度拟合, 过学习, 过配]
    ko: [과대적합, 과잉 적합, 오버피팅]
  chapter: notes/01-why-networks.md#count
- en: parameter
  zh: 参数
  ko: 파라미터
  meaning:
    en: A number that training may change. In these notes, another word for a weight.
    zh: 训练时可以改变的数。在本讲义中就是权重。
    ko: 훈련으로 바꿀 수 있는 수. 이 노트에서는 가중치와 같은 말입니다.
  also:
    en: [model parameter]
    zh: [模型参数]
    ko: [매개변수, 모수, 패러미터]
  chapter: notes/02-logistic-unit.md#sum
- en: pixel
  zh: 像素
  ko: 픽셀
  meaning:
    en: One cell in the grid of a picture.
    zh: 图像网格中的一个小格。
    ko: 이미지를 이루는 격자의 한 칸.
  also:
    en: [picture element]
    zh: [像素点, 像元]
    ko: [화소]
  chapter: notes/01-why-networks.md#pictures
- en: precision
  zh: 精确率
  ko: 정밀도
  meaning:
    en: Of the examples predicted to be in a class, the share that really are.
    zh: 被预测为某类的样本中，确实属于该类的比例。
    ko: 어떤 클래스라고 예측한 예제 가운데 실제로 그 클래스인 것의 비율.
  also:
    en: [positive predictive value]
    zh: [查准率, 精准率]
    ko: [양성 예측도, 프리시전]
  chapter: notes/09-digits.md#scores
- en: quadratic term
  zh: 二次项
  ko: 이차항
  meaning:
    en: A product of two features, such as $x_1 x_2$ or $x_1^2$.
    zh: 两个特征的乘积，如 $x_1 x_2$ 或 $x_1^2$。
    ko: $x_1 x_2$나 $x_1^2$처럼 특성 두 개를 곱한 항.
  also:
    en: [second-order term, quadratic feature]
    zh: [二阶项, 二次特征]
    ko: [2차항, 이차 특성]
  chapter: notes/01-why-networks.md#count
- en: range
  zh: 范围
  ko: 범위
  meaning:
    en: A claim about every input in a box. Examples can refute it, but never prove it.
    zh: 针对方框内所有输入的断言。举例可以推翻它，却不能证明它。
    ko: 상자 안의 모든 입력에 대한 주장. 예를 들어 반증할 수는 있어도 증명할 수는 없습니다.
  also:
    en: [range claim]
    zh: [区间, 范围断言]
    ko: [구간, 범위 주장]
  chapter: notes/10-lab.md
- en: recall
  zh: 召回率
  ko: 재현율
  meaning:
    en: Of the examples that really are in a class, the share that the classifier finds.
    zh: 确实属于某类的样本中，被分类器找出来的比例。
    ko: 실제로 어떤 클래스인 예제 가운데 분류기가 찾아낸 것의 비율.
  also:
    en: [sensitivity, true positive rate]
    zh: [查全率, 灵敏度, 真阳性率]
    ko: [민감도, 리콜]
  chapter: notes/09-digits.md#scores
- en: ReLU
  zh: 线性整流函数
  ko: 렐루
  meaning:
    en: The activation function $\max(0, z)$, short for “rectified linear unit”.
    zh: 激活函数 $\max(0, z)$。
    ko: 활성화 함수 $\max(0, z)$. rectified linear unit의 줄임말입니다.
  also:
    en: [rectified linear unit, rectifier]
    zh: [修正线性单元, 整流线性单元]
    ko: [정류 선형 유닛]
  chapter: notes/04-forward-propagation.md#linear
- en: resurgence
  zh: 复兴
  ko: 부흥
  meaning:
    en: A return to favour after a decline.
    zh: 衰落之后重新兴起。
    ko: 쇠퇴했다가 다시 일어남.
  also:
    en: [revival, comeback]
    zh: [复苏, 再度兴起]
    ko: [부활, 재부상]
  chapter: notes/02-logistic-unit.md#brain
- en: sigmoid
  zh: sigmoid 函数
  ko: 시그모이드
  meaning:
    en: The S-shaped function $g(z) = 1/(1 + e^{-z})$.
    zh: S 形的函数 $g(z) = 1/(1 + e^{-z})$。
    ko: S자 모양의 함수 $g(z) = 1/(1 + e^{-z})$.
  also:
    en: [logistic function, sigmoid function, logistic curve]
    zh: [S 型函数, S 形函数, logistic 函数, 逻辑斯谛函数]
    ko: [시그모이드 함수, 로지스틱 함수]
  chapter: notes/02-logistic-unit.md#sigmoid
- en: softmax
  zh: 归一化指数函数
  ko: 소프트맥스
  meaning:
    en: An activation function for a whole layer, whose outputs are positive and add up to 1.
    zh: 作用于一整层的激活函数，各输出为正且总和为 1。通常直接称为 softmax。
    ko: 층 전체에 적용하는 활성화 함수. 출력이 모두 양수이고 합이 1입니다.
  also:
    en: [softmax function, normalised exponential]
    zh: [softmax 函数, 柔性最大值函数]
    ko: [소프트맥스 함수]
  chapter: notes/08-one-vs-all.md#outputs
- en: somatosensory cortex
  zh: 体感皮层
  ko: 체성감각 피질
  meaning:
    en: The part of the brain that normally processes touch.
    zh: 大脑中通常负责处理触觉的区域。
    ko: 뇌에서 본래 촉각을 처리하는 부분.
  also:
    zh: [躯体感觉皮层, 体感皮质]
    ko: [체감각 피질, 몸감각 겉질]
  chapter: notes/02-logistic-unit.md#brain
- en: spec
  zh: 规格文件
  ko: 명세
  meaning:
    en: A YAML file that holds a network, and claims about what it must do.
    zh: 一个 YAML 文件，写着一个网络，以及关于它应当做到什么的断言。
    ko: 신경망 하나와, 그 신경망이 해야 할 일에 관한 주장을 담은 YAML 파일.
  also:
    en: [specification, spec file]
    zh: [规格, 规格说明, 规范文件]
    ko: [스펙, 명세 파일, 사양]
  chapter: notes/06-xor.md#wrong-table
- en: spike
  zh: 脉冲
  ko: 스파이크
  meaning:
    en: A short electrical pulse that one neuron sends to others.
    zh: 神经元发给其他神经元的短暂电信号。
    ko: 뉴런이 다른 뉴런에 보내는 짧은 전기 신호.
  also:
    en: [action potential, nerve impulse]
    zh: [动作电位, 神经冲动, 尖峰]
    ko: [활동 전위, 신경 충동]
  chapter: notes/02-logistic-unit.md#brain
- en: test set
  zh: 测试集
  ko: 테스트 세트
  meaning:
    en: Examples kept out of training, to measure how a model does on new ones.
    zh: 不参与训练的样本，用来衡量模型在新样本上的表现。
    ko: 새 예제에서의 성능을 재려고 훈련에 쓰지 않고 남겨 둔 예제들.
  also:
    en: [test data, holdout set]
    zh: [测试数据, 测试数据集]
    ko: [시험 세트, 테스트 데이터, 테스트 셋]
  chapter: notes/09-digits.md#network
- en: training
  zh: 训练
  ko: 훈련
  meaning:
    en: Adjusting the weights to fit examples whose answers are known.
    zh: 调整权重，使模型符合已知答案的样本。
    ko: 정답을 아는 예제에 맞도록 가중치를 조정하는 과정.
  also:
    en: [learning, fitting]
    zh: [学习, 拟合]
    ko: [학습, 트레이닝]
  chapter: notes/07-features.md#training
- en: training set
  zh: 训练集
  ko: 훈련 세트
  meaning:
    en: The examples from which a model learns.
    zh: 模型用来学习的样本。
    ko: 모델이 배우는 데 쓰는 예제들.
  also:
    en: [training data, train set]
    zh: [训练数据, 训练数据集]
    ko: [학습 데이터, 훈련 데이터, 학습 세트, 트레이닝 셋]
  chapter: notes/09-digits.md#network
- en: truth table
  zh: 真值表
  ko: 진리표
  meaning:
    en: A list of every combination of 0s and 1s that a gate can receive, each with its output.
    zh: 列出逻辑门所有 0、1 输入组合及其输出的表。
    ko: 게이트가 받을 수 있는 0과 1의 모든 조합과 그 출력을 적은 표.
  also:
    en: [logic table]
    zh: [真假值表]
    ko: [진리값 표, 진릿값 표]
  chapter: notes/05-gates.md#and
- en: vectorisation
  zh: 向量化
  ko: 벡터화
  meaning:
    en: Writing a calculation with whole vectors and matrices, instead of one number at a time.
    zh: 直接用向量和矩阵来表示运算，而不是一个数一个数地算。
    ko: 수를 하나씩 다루지 않고 벡터와 행렬 단위로 계산을 쓰는 것.
  also:
    en: [vectorization, vectorised implementation]
    zh: [矢量化]
    ko: [벡터라이제이션]
  chapter: notes/04-forward-propagation.md#rule
- en: weight
  zh: 权重
  ko: 가중치
  meaning:
    en: The number by which a unit multiplies one of its inputs.
    zh: 单元给某个输入乘上的数。
    ko: 유닛이 입력 하나에 곱하는 수.
  also:
    en: [coefficient, connection weight]
    zh: [权值, 权, 连接权]
    ko: [웨이트, 가중값, 연결 강도]
  chapter: notes/02-logistic-unit.md#sum
- en: weight matrix
  zh: 权重矩阵
  ko: 가중치 행렬
  meaning:
    en: $\Theta^{(j)}$, the weights from layer $j$ to layer $j + 1$. Its shape is $s_{j+1} \times (s_j + 1)$.
    zh: $\Theta^{(j)}$，从第 $j$ 层到第 $j + 1$ 层的权重，形状为 $s_{j+1} \times (s_j + 1)$。
    ko: $j$번째 층에서 $j + 1$번째 층으로 가는 가중치 $\Theta^{(j)}$. 크기는 $s_{j+1} \times (s_j + 1)$입니다.
  also:
    en: [parameter matrix, theta]
    zh: [权值矩阵, 参数矩阵]
    ko: [파라미터 행렬, 웨이트 행렬, 세타]
  chapter: notes/03-layers.md#notation
- en: weighted sum
  zh: 加权和
  ko: 가중합
  meaning:
    en: The bias, plus each input times its weight. It is written $z$.
    zh: 各输入乘以各自的权重后相加，再加上偏置，记作 $z$。
    ko: 입력마다 가중치를 곱해 더하고 편향을 더한 값. $z$로 씁니다.
  also:
    en: [pre-activation, net input, weighted input]
    zh: [加权求和, 净输入, 带权输入]
    ko: [가중치 합, 가중 합계, 순입력]
  chapter: notes/02-logistic-unit.md#sum
- en: XNOR
  zh: 同或
  ko: 배타적 부정 논리합
  meaning:
    en: 'The gate that outputs 1 when its two inputs are the same: NOT XOR.'
    zh: 两个输入相同时输出 1 的门，即异或的否定。
    ko: 두 입력이 같을 때 1을 출력하는 게이트. XOR의 부정입니다.
  also:
    en: [XNOR gate, exclusive nor, equivalence]
    zh: [同或门, 异或非]
    ko: [XNOR 게이트, 부정 배타적 논리합, 동치]
  chapter: notes/06-xor.md#xnor
- en: XOR
  zh: 异或
  ko: 배타적 논리합
  meaning:
    en: The gate that outputs 1 when its two inputs differ.
    zh: 两个输入不同时输出 1 的门。
    ko: 두 입력이 다를 때 1을 출력하는 게이트.
  also:
    en: [XOR gate, exclusive or]
    zh: [异或门]
    ko: [XOR 게이트, 배타적 OR]
  chapter: notes/06-xor.md
