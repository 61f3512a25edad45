# Builds and tests the wheels and the archives, and builds the site. A tag such as v0.3.0 also gets a
# draft release with them. The site goes to GitHub Pages if a run by hand asks for that.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:
    inputs:
      publish-site:
        description: Publish the site on GitHub Pages
        type: boolean

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  wheels:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x86_64, runner: ubuntu-24.04 }
          - { platform: linux-aarch64, runner: ubuntu-24.04-arm }
          - { platform: macos-arm64, runner: macos-15 }
          - { platform: macos-x86_64, runner: macos-15-intel }
          - { platform: windows-x86_64, runner: windows-2025 }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      # Microsoft's compiler lacks the vector extensions, and MinGW's GCC misaligns AVX registers.
      - if: runner.os == 'Windows'
        id: msys2
        uses: msys2/setup-msys2@v2
        with:
          msystem: CLANG64
          install: mingw-w64-clang-x86_64-clang
      - if: runner.os == 'Windows'
        env:
          MSYS2: ${{ steps.msys2.outputs.msys2-location }}
        run: |
          tools=$(cygpath --mixed "$MSYS2")/clang64/bin
          printf '%s\n' "CC=$tools/clang.exe" "CXX=$tools/clang++.exe" "RC=$tools/windres.exe" >> "$GITHUB_ENV"

      - name: Build and test the wheels
        run: |
          python -m pip install --constraint python/requirements-dev.txt cibuildwheel
          python -m cibuildwheel --output-dir dist

      - name: Pack and test the programs
        if: runner.os != 'Windows'
        run: |
          python scripts/archive_programs.py dist/*-abi3-*.whl ${{ matrix.platform }}
          tar -xf dist/*.tar.gz -C "$RUNNER_TEMP"
          cd "$RUNNER_TEMP"/lifelab-*/
          ./lifelab run acorn -g 5206 | grep -w 'Population 633'

      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.platform }}
          path: dist/
          if-no-files-found: error

  sdist-and-zip:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: pipx run build --sdist --outdir dist
      - run: cp "$(scripts/build-windows)" dist/
      - uses: actions/upload-artifact@v4
        with:
          name: dist-sdist-and-zip
          path: dist/
          if-no-files-found: error

  test-zip:
    needs: sdist-and-zip
    runs-on: windows-2025
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: dist-sdist-and-zip
      - run: |
          7z x lifelab-*.zip
          cd lifelab-*/
          ./lifelab.exe run acorn -g 5206 | grep -w 'Population 633'

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: |
          scripts/build-site
          mkdir dist
          (cd build && zip -qr ../dist/lifelab-site.zip site)
      - uses: actions/upload-artifact@v4
        with:
          name: dist-site
          path: dist/
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/site

  publish-site:
    if: inputs.publish-site
    needs: site
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4

  release:
    if: github.ref_type == 'tag'
    needs: [wheels, test-zip, site]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
