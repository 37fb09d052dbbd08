# What Binder builds. PyTorch comes from conda-forge, whose build has no CUDA; pip then takes
# the latest of the other libraries, as pyproject.toml asks.
name: least-squares
channels:
  - conda-forge
dependencies:
  - python=3.14 # Binder reads only an exact version: with >= it picks an old Python
  - pytorch-cpu>=2.10
  - font-ttf-noto-cjk # for the Chinese edition's figures
  - pip
  - pip:
      - -e .
