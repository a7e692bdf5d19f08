name: Release
on:
  push:
    tags: ["v*"]
  # Run by hand on a branch, it tests and builds but publishes nothing.
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  check:
    uses: ./.github/workflows/ci.yml

  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: cargo test --locked
      - run: scripts/dev/release.sh
      - if: runner.os != 'Windows'
        run: scripts/dev/check_install.sh
      - if: runner.os == 'Windows'
        run: pip install --no-index --find-links dist ctxkit-cli && rtk-compress examples/failing-tests.log
      # Every system builds the npm package that names the others, and one copy is enough.
      - if: matrix.os != 'ubuntu-24.04'
        run: rm dist/ctxkit-[0-9]*.tgz
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: dist/

  github:
    if: github.ref_type == 'tag'
    needs: [check, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: |
          sha256sum -- *.tar.gz *.whl > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*.tar.gz ./*.whl SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}

  pypi:
    needs: github
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: mkdir dist && mv ./*.whl dist/
      - uses: pypa/gh-action-pypi-publish@release/v1

  npm:
    needs: github
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - name: Publish the platforms' packages, then the one that names them
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          for package in ./ctxkit-[a-z]*.tgz ./ctxkit-[0-9]*.tgz; do
            npm publish --provenance --access public "$package"
          done
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}

  crate:
    needs: github
    runs-on: ubuntu-24.04
    environment: release
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Name this repository, where cargo-binstall looks for the archives
        run: grep -q '^repository' Cargo.toml || sed -i "/^license = /a repository = \"$GITHUB_SERVER_URL/$GITHUB_REPOSITORY\"" Cargo.toml
      - run: cargo publish --locked --allow-dirty
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
