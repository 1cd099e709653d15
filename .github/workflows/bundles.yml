name: Bundles
on:
  workflow_dispatch:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: >-
          sudo apt-get update && sudo apt-get install -y libegl1 libgl1 libpulse0 libxcb-cursor0
          libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0
      - if: runner.os == 'Windows'
        run: choco install innosetup --no-progress
      - run: python packaging/run.py test
      - run: python packaging/run.py bundle
      - uses: actions/upload-artifact@v4
        with:
          name: bunco-desk-${{ runner.os }}
          path: |
            dist/*.tar.gz
            dist/*.dmg
            dist/*-setup.exe
