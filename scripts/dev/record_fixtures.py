#!/usr/bin/env python3
"""Record tests/fixtures/compress by running the real tools on small generated projects.

Name the fixtures to record, or none for all. The tools must be on PATH, and node's packages beside them.
`apt` installs packages, so record it in a container. `kubectl` needs a scratch cluster, for which etcd and
kube-apiserver are enough. `docker-build` and `docker-pull` need a scratch engine, and a registry on port 5000.
"""

import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

FIXTURES = Path(__file__).resolve().parents[2] / "tests/fixtures/compress"
NAMES = [
    f"{verb}_{kind}_parcel"
    for verb in ("weighs", "labels", "routes", "logs_error_for", "insures", "tracks")
    for kind in ("small", "heavy", "fragile", "lost", "foreign", "late", "chilled", "failed")
]
DEPOTS = ["north", "south", "east", "west", "harbour", "airport", "centre", "island", "hill", "valley", "lake", "mill"]


@dataclass
class Recording:
    command: str
    files: dict[str, str]
    setup: str = "true"


def each(template: str, names: list[str] = NAMES) -> str:
    return "".join(template.replace("NAME", name) + "\n" for name in names)


def crate(source: str) -> dict[str, str]:
    return {"Cargo.toml": '[package]\nname = "post"\nversion = "0.1.0"\nedition = "2021"\n', "src/lib.rs": source}


def js_tests(prelude: str, check: str) -> dict[str, str]:
    passing = each("  it('NAME', () => {});")
    failing = f"  it('rounds the postage up', () => {{\n    {check};\n  }});\n"
    return {"package.json": "{}", "post.test.js": f"{prelude}\ndescribe('post', () => {{\n{passing}{failing}}});\n"}


RUST_TESTS = crate(
    each("#[test] fn NAME() {}") + '#[test]\nfn rounds_postage_up() {\n    assert_eq!(419, 420, "postage");\n}\n'
)
RUST_WARNINGS = crate(each("pub fn NAME() { let spare = 1; }") + 'pub fn postage() -> u32 {\n    "420"\n}\n')
PYTEST = {"test_post.py": each("def test_NAME(): pass") + "def test_rounds_postage_up():\n    assert 419 == 420\n"}
UNITTEST = {
    "test_post.py": "import unittest\nclass Post(unittest.TestCase):\n"
    + each("    def test_NAME(self): pass")
    + "    def test_rounds_postage_up(self):\n        self.assertEqual(419, 420)\n"
}
PYTHON_LINTS = {"post.py": each("def NAME(parcel):\n    spare = parcel") + "def postage() -> int:\n    return tarif\n"}
NODE_ASSERT = "const assert = require('node:assert');"
NODE_TESTS = js_tests(NODE_ASSERT + "const { describe, it } = require('node:test');", "assert.equal(419, 420)")
GO_TESTS = {
    "go.mod": "module post\ngo 1.21\n",
    "post_test.go": 'package post\nimport "testing"\n'
    + each('func Test_NAME(t *testing.T) { t.Log("opened the depot") }')
    + 'func TestRoundsPostageUp(t *testing.T) {\n\tt.Errorf("postage = %d, want %d", 419, 420)\n}\n',
}
C_FILES = {f"{name}.c": "int weigh(void) {\n    int spare;\n    return 0;\n}\n" for name in DEPOTS} | {
    "lake.c": "int postage(void) {\n    return tarif;\n}\n",
    "Makefile": f"CFLAGS = -Wall -Werror=format\nall: {' '.join(name + '.o' for name in DEPOTS)}\n",
}
JAVA_TESTS = {
    f"src/test/java/{name.title()}Test.java": f"public class {name.title()}Test {{\n"
    + each("  @org.junit.Test public void NAME() {}", NAMES[:3])
    + (name == "lake")
    * "  @org.junit.Test public void roundsPostageUp() { org.junit.Assert.assertEquals(420, 419); }\n"
    + "}\n"
    for name in DEPOTS
}
# These two build offline, from Debian's Java packages.
POM = """<project><modelVersion>4.0.0</modelVersion><groupId>post</groupId><artifactId>post</artifactId>
<version>1</version><properties><project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
<maven.compiler.source>17</maven.compiler.source><maven.compiler.target>17</maven.compiler.target></properties>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version></dependency>
</dependencies><build><plugins>
<plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.0</version></plugin>
<plugin><artifactId>maven-compiler-plugin</artifactId><version>3.10.1</version></plugin>
<plugin><artifactId>maven-surefire-plugin</artifactId><version>2.22.3</version></plugin>
</plugins></build></project>"""
GRADLE = """apply plugin: 'java'
dependencies { testImplementation files('/usr/share/java/junit4.jar', '/usr/share/java/hamcrest.jar') }
test { testLogging { events 'passed', 'failed'; exceptionFormat 'full' } }"""
TREE = {f"src/{depot}/parcels/{name}.py": "tariff = 1\n" * 3 for depot in DEPOTS[:3] for name in NAMES[:12]}
GIT = "git init -qb main && git config user.name ctxkit && git config user.email ctxkit@example.com"
HISTORY = f'{GIT} && for file in src/north/parcels/*; do git add $file; git commit -qm "Add $file"; done'
PACKAGE = {"package.json": '{"dependencies": {"express": "4"}}'}
GOOGLETEST = {
    "post.cpp": "#include <gtest/gtest.h>\n"
    + each("TEST(Post, NAME) {}")
    + "TEST(Post, RoundsPostageUp) { EXPECT_EQ(419, 420); }\n"
}
CTEST = {
    "CMakeLists.txt": "cmake_minimum_required(VERSION 3.20)\nproject(post NONE)\nenable_testing()\n"
    + each("add_test(NAME true)")
    + 'add_test(rounds_postage_up sh -c "echo postage is 419; false")\n'
}
CMAKE = {f"{name}.c": f"int {name};\n" for name in NAMES[:30]} | {
    "lake.c": C_FILES["lake.c"],
    "CMakeLists.txt": "cmake_minimum_required(VERSION 3.20)\nproject(post C)\n"
    + f"add_library(post {' '.join(name + '.c' for name in NAMES[:30])} lake.c)\n",
}
OVERLOADS = {
    "post.cpp": each("struct NAME {}; void weigh(NAME, int);", DEPOTS) + 'int main() { weigh("parcel", 1, 2); }\n'
}
TAPE = {
    "post.js": "const test = require('tape');\n"
    + each("test('NAME', (t) => { t.equal(1, 1); t.end(); });")
    + "test('rounds the postage up', (t) => { t.equal(419, 420); t.end(); });\n"
}
WORKSPACE = {
    "package.json": '{"name": "post", "packageManager": "npm@10.0.0", "workspaces": ["apps/*"]}',
    "turbo.json": '{"tasks": {"test": {}}}',
    "apps/depot/package.json": '{"name": "depot", "scripts": {"test": "node --test --test-reporter=spec"}}',
    "apps/depot/post.test.js": NODE_TESTS["post.test.js"],
}
TERRAFORM = {"main.tf": each('resource "terraform_data" "NAME" {}')}
PYTEST_DIFF = {
    "test_post.py": "def test_rates():\n    rates = [{'depot': n, 'cents': 400 + n} for n in range(60)]\n"
    "    assert [{**rate, 'cents': 419} if rate['depot'] == 20 else rate for rate in rates] == rates\n"
}
PYTEST_WARNINGS = {
    "test_post.py": "import warnings\n"
    + each("def test_NAME(): warnings.warn('`NAME` is going away', DeprecationWarning)")
    + "def test_tariff(): warnings.warn('the tariff is stale')\n"
}
COPIED_CODE = each("def NAME(parcel):\n    grams = parcel.grams\n    return grams * 2\n", NAMES[:8])
PYLINT = {f"post/{name}.py": COPIED_CODE + (name == "lake") * "print(tarif)\n" for name in DEPOTS}
WHEEL = {f"post/{name}.py": "" for name in DEPOTS} | {"pyproject.toml": '[project]\nname = "post"\nversion = "1.0"\n'}
GO_DEADLOCK = {
    "go.mod": "module post\ngo 1.21\n",
    "main.go": "package main\nfunc sort(belt chan int) { <-belt }\nfunc main() {\n\tbelt := make(chan int)\n"
    "\tfor i := 0; i < 40; i++ { go sort(belt) }\n\tselect {}\n}\n",
}
BUN_TESTS = {
    f"{name}.test.js": js_tests(f"console.log('depot {name} has opened its belt');" * 4, check)["post.test.js"]
    for name, check in [(name, f"expect({419 if name == 'lake' else 420}).toBe(420)") for name in DEPOTS[7:]]
}
BIOME = {
    f"{name}.js": each('export function NAME( grams ) { let cents = grams*2; return "NAME"+cents }', NAMES[:2])
    for name in DEPOTS[7:]
} | {"biome.json": "{}\n"}
MISE = GO_TESTS | {
    "mise.toml": '[tasks.vet]\nrun = "go vet"\n[tasks.test]\nrun = "go test -v"\n'
    '[tasks.check]\ndepends = ["vet", "test"]\n'
}
GO_LINTS = {"go.mod": GO_TESTS["go.mod"]} | {
    f"{name}.go": 'package post\n\nimport "os"\n\n'
    + each(f'func {name.title()}_NAME() {{\n\tos.Remove("NAME")\n}}', NAMES[:3])
    + (name == "lake") * "\nfunc postage() {}\n"
    for name in DEPOTS
}
CSHARP_PROJECT = """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net10.0</TargetFramework>
<NuGetAudit>false</NuGetAudit><GenerateDependencyFile>false</GenerateDependencyFile>
<GenerateRuntimeConfigurationFiles>true</GenerateRuntimeConfigurationFiles>
</PropertyGroup><ItemGroup>
<Reference Include="$(MSBuildExtensionsPath)Microsoft.VisualStudio.TestPlatform.ObjectModel.dll" />
</ItemGroup></Project>"""
# The SDK's own test runner prints the report. This adapter hands it the results, so that no package is needed.
CSHARP_TESTS = """using System.Collections.Generic;
using Microsoft.VisualStudio.TestPlatform.ObjectModel;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Adapter;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Logging;
[FileExtension(".dll"), DefaultExecutorUri("executor://post"), ExtensionUri("executor://post")]
public class Adapter : ITestDiscoverer, ITestExecutor {
  public void DiscoverTests(IEnumerable<string> s, IDiscoveryContext c, IMessageLogger l, ITestCaseDiscoverySink d) {}
  public void RunTests(IEnumerable<TestCase> tests, IRunContext context, IFrameworkHandle runner) {}
  public void Cancel() {}
  public void RunTests(IEnumerable<string> sources, IRunContext context, IFrameworkHandle runner) {
    foreach (var source in sources) foreach (var test in typeof(Post).GetMethods()) {
      if (!test.IsStatic) continue;
      var result = new TestResult(new TestCase("Post." + test.Name, new("executor://post"), source));
      var clock = System.Diagnostics.Stopwatch.StartNew();
      try { test.Invoke(null, null); result.Outcome = TestOutcome.Passed; }
      catch (System.Exception wrapped) {
        var error = wrapped.InnerException;
        (result.Outcome, result.ErrorMessage) = (TestOutcome.Failed, error.Message);
        result.ErrorStackTrace = error.StackTrace;
      }
      result.Duration = clock.Elapsed;
      runner.RecordResult(result);
    }
  }
}
"""
DOTNET = {
    "Post.TestAdapter.csproj": CSHARP_PROJECT,
    "nuget.config": "<configuration><packageSources><clear/></packageSources></configuration>",
}
DOTNET_TESTS = DOTNET | {
    "Adapter.cs": CSHARP_TESTS,
    "Post.cs": "public class Post {\n"
    + each("  public static void NAME() {}")
    + '  public static void RoundsPostageUp() { throw new System.Exception("Expected 420, got 419"); }\n}\n',
}
DOTNET_WARNINGS = DOTNET | {
    "Post.cs": "public class Post {\n" + each("  void NAME() { int spare; }") + "  int Postage() => tarif;\n}\n"
}
MANIFESTS = {
    "post.yaml": each("---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: NAME}").replace("_", "-"),
    "van.yaml": "apiVersion: v1\nkind: Service\nmetadata: {name: van}\nspec: {ports: [{port: 70000}]}\n",
}
LAYERS = {name: name for name in DEPOTS} | {"Dockerfile": "FROM scratch\n" + each("COPY NAME /NAME", DEPOTS)}
IMAGE = "localhost:5000/post"
CHUNKS = "mkdir out && for n in $(seq 100 180); do echo $n > out/chunk-$n.json; done && git add out"
INSTALLED = "npm install --silent"

FEATURES = {
    "features/post.feature": "Feature: Post\n"
    + each("  Scenario: NAME\n    Given a depot\n    Then the postage is 420\n")
    + "  Scenario: rounds the postage up\n    Given a depot\n    Then the postage is 419\n",
    "features/steps/post.py": "from behave import *\n@given('a depot')\ndef depot(context): pass\n"
    "@then('the postage is {cents}')\ndef postage(context, cents): assert cents == '420', cents + ' is not 420'\n",
}
ROBOT = {
    "post.robot": "*** Test Cases ***\n"
    + each("NAME\n    No Operation")
    + "Rounds\n    Should Be Equal    419    420\n"
}
JASMINE = {
    "depot.js": "exports.open = () => { throw new Error('no route to the depot'); };\n",
    "post.js": each("it('NAME', () => require('./depot').open());") + "it('rounds', () => expect(419).toBe(420));\n",
}
BATS = {"post.bats": each('@test "NAME" { true; }') + '@test "rounds the postage up" { [ 419 -eq 420 ]; }\n'}
DOCTEST = {"post.py": each('def NAME():\n    """\n    >>> 420\n    420\n    """') + 'def up(): ">>> 419"\n'}
SHELL_LINTS = {"post.sh": "#!/bin/sh\n" + each("echo NAME $1") + "cd depot\n"}
C_LINTS = {"post.c": each("int NAME(){\n\tint spare = 1;\n  return 0;\n}") + "int up() { int a[4]; return a[4]; }\n"}
SQL_LINTS = {"post.sql": each("select id,NAME FROM parcels;") + "selec 1;\n"}
YAML_LINTS = {"post.yml": each("NAME:   yes") + "rate: 419\nrate: 420\n"}

RECORDINGS = {
    "behave": Recording("behave", FEATURES),
    "robot": Recording("robot post.robot", ROBOT),
    "jasmine": Recording("jasmine --random=false post.js", JASMINE),
    "bats": Recording("bats --pretty post.bats", BATS),
    "doctest": Recording("python3 -m doctest -v post.py", DOCTEST),
    "shellcheck": Recording("shellcheck post.sh", SHELL_LINTS),
    "cppcheck": Recording("cppcheck --enable=style --error-exitcode=1 post.c", C_LINTS),
    "cpplint": Recording("cpplint post.c", C_LINTS),
    "sqlfluff": Recording("sqlfluff lint --dialect ansi post.sql", SQL_LINTS),
    "yamllint": Recording("yamllint -f standard post.yml", YAML_LINTS),
    "flake8": Recording("flake8 --show-source post.py", PYTHON_LINTS),
    "bandit": Recording("bandit post.py", {"post.py": each("assert NAME") + "eval(input())\n"}),
    "oxlint": Recording("oxlint -W no-var post.js", {"post.js": each("export var NAME;") + "debugger;\n"}),
    "cargo-test": Recording("cargo test", RUST_TESTS),
    "cargo-nextest": Recording("cargo nextest run --no-fail-fast", RUST_TESTS),
    "cargo-clippy": Recording(
        "cargo clippy", crate(each("pub fn NAME(list: &Vec<u8>) -> usize { return list.len(); }"))
    ),
    "cargo-build": Recording("cargo build", RUST_WARNINGS),
    "pytest": Recording("pytest -v", PYTEST),
    "unittest": Recording("python3 -m unittest -v", UNITTEST),
    "mypy": Recording("mypy --strict post.py", PYTHON_LINTS),
    "ruff": Recording("ruff check --select F post.py", PYTHON_LINTS),
    "pip": Recording("pip install --target packages flask requests", {}),
    "jest": Recording("jest --verbose", js_tests("", "expect(419).toBe(420)")),
    "vitest": Recording("vitest run --globals --reporter=verbose --color", js_tests("", "expect(419).toBe(420)")),
    "mocha": Recording("mocha post.test.js", js_tests(NODE_ASSERT, "assert.strictEqual(419, 420)")),
    "node-tap": Recording("node --test --test-reporter=tap", NODE_TESTS),
    "node-spec": Recording("node --test --test-reporter=spec", NODE_TESTS),
    "tsc": Recording("tsc --strict --noEmit post.ts", {"post.ts": each("function NAME(parcel) {}") + "tarif;\n"}),
    "eslint": Recording(
        "eslint .",
        {f"{name}.js": each("var NAME = 1;", NAMES[:6]) + (name == "lake") * "tarif();\n" for name in DEPOTS}
        | {"eslint.config.mjs": "export default [{ rules: { 'no-var': 'warn', 'no-undef': 'error' } }];"},
    ),
    "npm": Recording("npm install --loglevel http", PACKAGE),
    "pnpm": Recording(
        "pnpm install --reporter append-only", {"package.json": '{"dependencies": {"jest": "28", "gulp": "4"}}'}
    ),
    "go-test": Recording("go test -v", GO_TESTS),
    "make-gcc": Recording("make -k CC=gcc", C_FILES),
    "make-clang": Recording("make -k CC=clang", C_FILES),
    "maven": Recording(
        "mvn -B -o -Dmaven.repo.local=repository test",
        JAVA_TESTS | {"pom.xml": POM},
        "cp -rL /usr/share/maven-repo repository",
    ),
    "gradle": Recording("gradle --offline --no-daemon --console plain test", JAVA_TESTS | {"build.gradle": GRADLE}),
    "git-log": Recording("git log", TREE, HISTORY),
    "git-status": Recording("git status", TREE, f"{HISTORY} && {CHUNKS}"),
    "git-commit": Recording("git commit -m Build", TREE, f"{HISTORY} && {CHUNKS}"),
    "git-lockfile": Recording("git show", PACKAGE, f"{GIT} && {INSTALLED} && git add *.json && git commit -qm Lock"),
    "git-diff": Recording("git diff", TREE, f"{HISTORY} && sed -i 2s/1/2/ src/north/parcels/*"),
    "grep": Recording("grep -rn tariff src", TREE),
    "rg": Recording("rg -n --no-heading tariff src", TREE),
    "find": Recording("find src -type f", TREE),
    "ls": Recording("ls src/*/parcels/*", TREE),
    "tree": Recording("tree --charset utf8", PACKAGE | TREE, INSTALLED),
    "ls-recursive": Recording("ls -R", PACKAGE | TREE, INSTALLED),
    "npm-ls": Recording("npm ls --all", PACKAGE, INSTALLED),
    "googletest": Recording("./post", GOOGLETEST, "g++ post.cpp -lgtest -lgtest_main -o post"),
    "ctest": Recording("ctest --output-on-failure", CTEST, "cmake . > /dev/null"),
    "cmake": Recording("cmake --build build", CMAKE, "cmake -B build > /dev/null"),
    "g++": Recording("g++ -fsyntax-only post.cpp", OVERLOADS),
    "apt": Recording("apt-get install -y cowsay figlet sl fortune-mod", {}),
    "tape": Recording("tape post.js", TAPE),
    "turbo": Recording("turbo run test", WORKSPACE, INSTALLED),
    "terraform": Recording(
        "terraform plan -no-color",
        TERRAFORM,
        """terraform apply -auto-approve > /dev/null && echo 'resource "terraform_data" "van" {}' >> main.tf""",
    ),
    "pytest-diff": Recording("pytest -vv", PYTEST_DIFF),
    "pytest-warnings": Recording("pytest", PYTEST_WARNINGS),
    "pylint": Recording("pylint post", PYLINT),
    "python-build": Recording("python3 -m build --wheel --no-isolation", WHEEL),
    "goroutines": Recording("GOTRACEBACK=all go run .", GO_DEADLOCK),
    "bun": Recording("bun test", BUN_TESTS),
    "biome": Recording("biome check", BIOME),
    "golangci-lint": Recording("golangci-lint run --max-same-issues 0", GO_LINTS),
    "mise": Recording("mise run check", MISE, "mise trust --quiet"),
    "dotnet-build": Recording("dotnet build", DOTNET_WARNINGS),
    "dotnet-test": Recording(
        "dotnet test out/Post.TestAdapter.dll --logger 'console;verbosity=normal'",
        DOTNET_TESTS,
        "dotnet build -o out > /dev/null && cp $DOTNET_ROOT/sdk/*/{testhost.dll,*TestPlatform*.dll,Newtonsoft*} out",
    ),
    "kubectl": Recording("kubectl apply -f .", MANIFESTS, "kubectl apply -f post.yaml > /dev/null"),
    "docker-build": Recording(
        "docker build --no-cache --progress plain .",
        LAYERS | {"Dockerfile": LAYERS["Dockerfile"] + "COPY north /south/parcels/\n"},
    ),
    "docker-pull": Recording(
        f"docker pull {IMAGE}",
        LAYERS,
        f"docker build -qt {IMAGE} . && docker push -q {IMAGE} && docker rmi {IMAGE} && docker builder prune -af",
    ),
}


def record(recording: Recording) -> str:
    """The command, its exit status and its output, without this machine's paths and hosts."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in recording.files.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        subprocess.run(["bash", "-c", recording.setup], cwd=folder, check=True)
        run = subprocess.run(f"{recording.command} 2>&1", shell=True, cwd=folder, capture_output=True, check=False)
    output = run.stdout.decode().replace(folder, "/project").replace(os.path.basename(folder), "project")
    output = re.sub(r"https?://(?!rust-lang|doc\.|cwiki)[^/\s]+", "https://registry.example", output)
    output = re.sub(
        r"(?<= )/[^\s(]*(?=/node_modules/|/bin/python)|(?<=\()/\S*(?=/node_modules/)|/home/conda/\S*/work",
        "/tools",
        output,
    )
    output = re.sub(rf"(/opt/\w+|{re.escape(str(Path.home()))})", "/tools", output)
    return f"$ {recording.command}\n? {run.returncode}\n{output}"


def main() -> None:
    FIXTURES.mkdir(parents=True, exist_ok=True)
    for name in sys.argv[1:] or RECORDINGS:
        (FIXTURES / f"{name}.txt").write_bytes(record(RECORDINGS[name]).encode())


if __name__ == "__main__":
    main()
