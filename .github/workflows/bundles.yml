name: Tests and bundles
on:
  workflow_dispatch:
  pull_request:
  push:
permissions:
  contents: read
jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    env:
      BUNDLE: ${{ github.event_name == 'workflow_dispatch' || startsWith(github.ref, 'refs/tags/v') }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: >-
          sudo apt-get update && sudo apt-get install -y libegl1 libgl1 libpulse0 libxcb-cursor0
          libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0
      - if: runner.os == 'Linux'
        run: python packaging/run.py lint
      - run: python packaging/run.py test
      - if: runner.os == 'Windows' && env.BUNDLE == 'true'
        run: choco install nsis --yes --no-progress
      - if: env.BUNDLE == 'true'
        run: python packaging/run.py bundle
      - if: env.BUNDLE == 'true'
        uses: actions/upload-artifact@v6
        with:
          name: bunco-desk-${{ matrix.os }}
          if-no-files-found: error
          path: |
            dist/*.tar.gz
            dist/*.dmg
            dist/*-setup.exe
