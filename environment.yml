# What Binder builds. The bounds are those of pyproject.toml, and a test keeps the two in step.
name: least-squares
channels:
  - conda-forge
dependencies:
  - python=3.12 # Binder reads only an exact version: with >= it picks an old Python
  - anywidget>=0.9.18
  - chardet>=7.4
  - ipywidgets>=8.1.5
  - jupyterlab>=4.4
  - jupytext>=1.17
  - matplotlib-base>=3.10
  - numpy>=2.0
  - pandas>=2.2
  - python-calamine>=0.3
  - pytorch-cpu>=2.5
  - scikit-learn>=1.6
  - scipy>=1.15
  - statsmodels>=0.14.4
  - threadpoolctl>=3.5
  - pip
  - pip:
      - clevercsv>=0.8.3
      - jupyterlab-deck>=0.2
      - -e .
