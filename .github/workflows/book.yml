name: Book

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  LECTUREKIT_NO_SKIPS: "1"
  # The runner comes with Chrome and Firefox.
  LECTUREKIT_CHROMIUM: google-chrome

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make lint

  # "not slow" is the unit tests and nbval. With the job `browser`, every test has its place.
  tests:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.14"]
        marks: ["not slow and not site", "slow and not site"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: make suite ARGS="-m '${{ matrix.marks }}'"

  # The one build of the book. It fails if the site lacks Run or slides.
  wheel:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/wheel "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  browser:
    needs: wheel
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # The archive that Pages will serve.
      - uses: actions/download-artifact@v8
        with:
          name: github-pages
          path: ${{ runner.temp }}
      - run: |
          export LECTUREKIT_SITE="$RUNNER_TEMP/под папка/site"
          mkdir -p "$LECTUREKIT_SITE"
          tar --extract --file "$RUNNER_TEMP/artifact.tar" --directory "$LECTUREKIT_SITE"
          make suite ARGS="-m site"

  publish:
    if: github.event_name == 'push'
    needs: [lint, tests, wheel, browser]
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
