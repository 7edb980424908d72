site_name: nnspec
site_description: Notes on neural networks in which every table is computed and tested.
site_url: !ENV [SITE_URL, ""]
copyright: Ideas and notation after Andrew Ng's Machine Learning course.

nav:
  - Home: index.md
  - Notes:
      - notes/01-why-networks.md
      - notes/02-logistic-unit.md
      - notes/03-layers.md
      - notes/04-forward-propagation.md
      - notes/05-gates.md
      - notes/06-xor.md
      - notes/07-features.md
      - notes/08-one-vs-all.md
      - notes/09-digits.md
      - notes/10-lab.md
      - notes/glossary.md
  - Gallery: gallery/index.md
  - Manual:
      - manual/index.md
      - Guides:
          - manual/tour.md
          - manual/student.md
          - manual/lecturer.md
          - manual/engineer.md
      - Specs:
          - manual/spec.md
          - manual/data.md
          - manual/tables.md
          - manual/ranges.md
      - Models:
          - manual/new.md
          - manual/frameworks.md
          - manual/files.md
          - manual/models.md
          - manual/fit.md
      - Teaching:
          - manual/lab.md
          - manual/downloads.md
          - manual/gradebook.md
          - manual/code.md
          - manual/quiz.md
      - Sites:
          - manual/pages.md
          - manual/values.md
          - manual/interactive.md
          - manual/publishing.md
          - manual/builders.md
      - Running:
          - manual/cli.md
          - manual/pytest.md
          - manual/api.md
          - manual/limits.md
      - For contributors:
          - manual/contributing.md
          - manual/prover.md
          - manual/speed.md

theme:
  name: material
  font: false # Material would ask Google for fonts.
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features:
    - content.code.copy
    - navigation.footer
    - navigation.indexes
    - navigation.prune
    - navigation.tabs
    - toc.integrate
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: {icon: material/weather-night, name: Switch to the dark theme}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: {icon: material/weather-sunny, name: Switch to the light theme}

extra_css: [assets/colours.css, assets/site.css, figures/figures.css]

hooks: [docs/figures/hook.py, docs/api_once.py, docs/one_language.py, docs/kept_pages.py]
exclude_docs: |
  /*.py
  __pycache__/
  /figures/*
  !/figures/figures.css

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - footnotes
  - md_in_html
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.tabbed: {alternate_style: true}
  - toc: {permalink: true, toc_depth: 3}

plugins:
  - search
  - nnspec:
      gallery_values: true # our data is public
  - nnspec-notes:
      untranslated: |
        /manual/*
        !/manual/tour.md
  - mkdocstrings:
      enable_inventory: false # each language would overwrite the one before
      handlers:
        python:
          options:
            show_root_heading: true
            show_source: false
            show_bases: false
            docstring_section_style: list
            show_signature_annotations: true
            members_order: source
  - i18n:
      # build_only_locale: zh # Remove the first "#" to keep one language: en, zh or ko.
      reconfigure_search: false # nnspec-notes gives each language its own index
      languages:
        - locale: en
          name: English
          default: true
        - locale: zh
          name: 简体中文
          site_description: 神经网络讲义：每张表都由程序算出，并经过测试。
          copyright: 思路与记号来自吴恩达的《机器学习》课程。
          nav_translations:
            Home: 首页
            Notes: 讲义
            Gallery: 网络一览
            Manual: 手册（英文）
            Guides: 入门指南
            Specs: 规格文件
            Models: 模型
            Teaching: 教学
            Sites: 网站
            Running: 运行
            For contributors: 参与开发
          theme:
            palette:
              - toggle: {name: 切换到深色主题}
              - toggle: {name: 切换到浅色主题}
        - locale: ko
          name: 한국어
          site_description: 모든 표를 계산하고 테스트한 신경망 강의 노트.
          copyright: 내용과 표기법은 Andrew Ng의 머신러닝 강의를 따릅니다.
          nav_translations:
            Home: 홈
            Notes: 강의 노트
            Gallery: 갤러리
            Manual: 매뉴얼(영어)
            Guides: 시작 안내
            Specs: 명세
            Models: 모델
            Teaching: 수업
            Sites: 사이트
            Running: 실행
            For contributors: 개발 참여
          theme:
            palette:
              - toggle: {name: 어두운 테마로 전환}
              - toggle: {name: 밝은 테마로 전환}

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
