use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const BODY: &str = "Zq81mT4vKx07LbN2cRw95HyD3fGs6JpA";

#[test]
fn masks_the_value_and_nothing_else() {
    let vendors = ["sk-", "sk-ant-api03-", "ghp_", "github_pat_", "xoxb-", "AIza", "npm_", "hf_", "glpat-"];
    for prefix in vendors {
        assert_eq!(mask(&format!("用{prefix}{BODY}. Next")), "用[redacted]. Next", "{prefix}");
    }
    for (template, secret) in [
        ("id <> ok", &*format!("AKIA{}", "Q7".repeat(8))),
        ("jwt=<>", &format!("eyJ{BODY}.eyJ{BODY}.{BODY}")),
        ("Authorization: Bearer <>\r\n", BODY),
        ("postgres://app:<>@db:5432/x", "p@ss"),
        ("export DB_PASSWORD=<> && run", "swordfish"),
        (r#"{"password": "<>", "user": "a"}"#, "swordfish"),
        ("password: <>", "hunter2"),
        ("client_secret = '<>'", BODY),
        ("API_KEY=<>", &BODY.repeat(40)),
        ("tool --token <> --verbose", BODY),
        ("mysql -u root -p<> shop", "hunter2"),
        ("twine upload -u bob -p <> dist/*", "hunter2"),
        ("keytool -list -storepass <> -keypass '<>' -v", "swordfish"),
        ("openssl pkcs12 -passin pass:<> -passout pass:<> -in a.p12", "swordfish"),
        ("mvn verify -Dsonar.login=<> -B", "hunter2"),
        ("curl -s -u bob:<> https://example.com", "hunter2"),
        ("数据库密码是<>，别外传", "Abc@2024"),
    ] {
        let text = template.replace("<>", secret);
        assert_eq!(mask(&text), template.replace("<>", MASK));
        assert!(contains(&text), "{text}");
    }
}

#[test]
fn masks_the_whole_value_under_any_secret_name() {
    let names =
        "SECRET_KEY_BASE API_TOKEN_PROD AZURE_OPENAI_KEY MY_APP_DB_PASS_2 PGPASSWORD stripe.apiKey x-auth-token";
    for name in names.split(' ') {
        for template in ["NAME=<>", "  NAME: <>", r#"{"NAME":"<>"}"#, "12:export NAME='<>' # live", "run --NAME <> -v"]
        {
            let template = template.replace("NAME", name);
            assert_eq!(mask(&template.replace("<>", "7c41e09ab35d48f2a6b1")), template.replace("<>", MASK));
        }
    }
    for (template, secret) in [
        ("SMTP_PASSWORD=<>\nNEXT=1", "Xk9(mP2;a,b'c\"d)"),
        ("SMTP_PASSWORD=<>", "$2b$10$N9qo8uLO"),
        ("SMTP_PASSWORD=<>", "(open"),
        ("SMTP_PASSWORD=<>", "pässwört密码"),
        ("JWT_SECRET=<>", "keyboardcat"),
        ("AWS_SECRET_ACCESS_KEY=<>", "/k3Jd8+Qw7zPm2Lx9Vb4Rt6Yh1Nc5Fg0Sa/Ue8Io"),
        ("ADMIN_PASSWORD=<>\r\n", "correct horse battery"),
        ("ADMIN_PASSWORD=<> # rotate", "correct horse"),
        ("ADMIN_PASSWORD=\"<>\" ./load", r#"it is a \"long\" one"#),
        ("ADMIN_PASSWORD='<>'", r"it'\''s mine"),
        ("app-1 | ADMIN_PASSWORD=<>", "correct horse"),
        ("PASSWORD_RESET_TOKEN=<>", "abcdefghij"),
        ("tool --password <> --verbose", "swordfish"),
        ("machine a login b password <>", "swordfish"),
        ("curl -X POST \\\n  -u ann:<> \\\n  https://example.com", "swordfish"),
        ("PGPASSWORD=<> make test", "Zq81mmXk22"),
        ("PGPASSWORD=<> migrate --all", "Zq81mmXk22"),
        ("docker run -e \"DB_PASSWORD=<>\" -e A=b", "p@ss(w0rd"),
        ("db:\n  password: <>\n  port: 1", "correct horse battery"),
        ("[db]\npassword = <>\n", "swordfish"),
        ("{'password': '<>', 'user': 'a'}", "correct horse battery"),
        (r#"body="{\"client_secret\":\"<>\"}""#, "tango-lima"),
        ("Server=db;User Id=sa;Password=<>;Encrypt=true", "p@ss(w0rd"),
        ("GET /hook?user=a&access_token=<>&page=2", BODY),
        ("<password><></password>", "swordfish"),
        ("- name: API_TOKEN\n  value: <>\n", BODY),
        ("const TOKEN: &str = \"<>\";", BODY),
        ("//registry.example/:_authToken=<>", BODY),
        ("Cookie: <>", &format!("theme=dark; sid={BODY}")),
        ("fatal: unable to access 'https://<>@git.example/a.git'", "7c41e09ab35d48f2a6b1c9d07e5f3a8211d0c4be"),
        ("https://<>@git.example", &format!("{BODY}:x-oauth-basic")),
        ("redis://:<>@cache:6379", "ab/cd+ef"),
        ("issued <> today", &format!("acme_live_{BODY}")),
        ("API_\x1b[31mKEY\x1b[m=\x1b[1m<>\x1b[0m", BODY),
    ] {
        let masked = template.replace("<>", MASK);
        assert_eq!(mask(&template.replace("<>", secret)), masked);
        assert_eq!(mask(&masked), masked);
    }
    assert_eq!(mask("APP_SECRET=\"one\ntwo\"\nA=b"), format!("APP_SECRET=\"{MASK}\n{MASK}\"\nA=b"));
}

#[test]
fn masks_what_code_and_commands_take_by_position() {
    let templates = r#"define('DB_PASSWORD', '<>');
        login = [('password', '<>')]
        props.put("db.password", "<>");
        os.Setenv("API_TOKEN", "<>")
        config.setPassword("<>");
        const key = process.env.JWT_SECRET || "<>";
        const url = connect(process.env['DB_PASSWORD'] ?? '<>')
        password = os.getenv("DB_PASSWORD") or "<>"
        env::var("API_TOKEN").unwrap_or("<>".into())
        builder.username("bob").password("<>").build()
        requests.get(url, auth=('bob', '<>'))
        HTTPBasicAuth(user, "<>")
        req.SetBasicAuth("bob", "<>")
        client.get(url).basic_auth("bob", Some("<>"))
        new NetworkCredential("bob", "<>")
        'auth': ['bob', '<>']
        smtp.login("bob@example.com", "<>")
        DriverManager.getConnection(url(), "bob", "<>");
        $db = new mysqli("localhost", "bob", "<>", "shop");
        $db = new PDO($dsn, 'bob', '<>');
        sql.Open("mysql", "bob:<>@tcp(db:3306)/shop")
        CREATE USER bob WITH PASSWORD '<>';
        psql -c "alter role bob with encrypted password '<>'"
        CREATE USER 'bob'@'%' IDENTIFIED BY '<>';
        ALTER USER 'root'@'localhost' IDENTIFIED WITH mysql_native_password BY '<>';
        CREATE USER bob IDENTIFIED BY <>;
        CREATE LOGIN bob WITH PASSWORD = N'<>';
        SET PASSWORD FOR 'bob'@'%' = '<>';
        gh secret set DEPLOY --body <>
        gh secret set DEPLOY -R acme/shop -b "<>" && echo done
        echo -n '<>' | gh secret set DEPLOY
        echo <> | docker login -u bob --password-stdin
        echo "<>" | sudo -S make install
        az keyvault secret set --vault-name v --name n --value '<>'
        aws secretsmanager create-secret --name db --secret-string=<>
        aws configure set aws_secret_access_key <>
        npm config set //registry.example/:_authToken <>
        kubectl create secret generic db --from-literal=username=robert --from-literal=dsn=<>
        fly secrets set STRIPE="<>"
        setx DB_PASSWORD "<>"
        sqlcmd -S db -U sa -P '<>' -Q "select 1"
        ldapsearch -x -D cn=admin -w <> -b dc=example
        htpasswd -b .htpasswd bob <>
        rabbitmqctl add_user bob <>
        smbclient //files/share -U bob%<>
        sqlplus bob/<>@orcl
        ConvertTo-SecureString "<>" -AsPlainText -Force
        requirepass <>"#;
    let secrets = ["Sh0rtPw01", "Zq81mmXk22aaLL27"];
    let mut shown = Vec::new();
    for (template, secret) in templates.lines().flat_map(|line| secrets.map(|secret| (line.trim(), secret))) {
        let is_too_weak_for_a_token = template.contains("API_TOKEN") && secret == secrets[0];
        let masked = mask(&template.replace("<>", secret)).into_owned();
        if masked != template.replace("<>", MASK) && !is_too_weak_for_a_token {
            shown.push(masked);
        }
    }
    assert_eq!(shown, [""; 0]);
    assert_eq!(mask("('password', 'swordfish')"), format!("('password', '{MASK}')"));
    assert_eq!(mask("ALTER USER a PASSWORD 'it''s mine';"), format!("ALTER USER a PASSWORD '{MASK}';"));
}

#[test]
fn leaves_the_same_forms_without_a_secret() {
    for text in [
        "fields = ('password', 'username')",
        "required = ['password', 'password_confirmation', 'nickname']",
        "('http', 'joe', 'password', 'proxy.example:3128') and moved('PasswordStore', 'urllib2', 'urllib')",
        "errors.add('password', 'is too short')",
        "getPassword(\"database\") and validatePassword(\"short\")",
        "auth=(user, password) and auth = ['basic', 'digest']",
        "CREATE USER bob WITH PASSWORD '$DB_PASSWORD'; ALTER ROLE bob PASSWORD NULL",
        "the user is identified by their address",
        "label = user.password || 'unset'; key = process.env.API_KEY ?? ''; env.TOKEN_URL || 'http://localhost'",
        "gh secret set DEPLOY --body \"$TOKEN\"\ngh secret set DEPLOY < token.txt",
        "echo \"$TOKEN\" | docker login --password-stdin\ncat token.txt | gh auth login --with-token",
        "git config user.name Robert && git config credential.helper osxkeychain && npm config set registry example",
        "fmt.Sprintf(\"%s:%s@tcp(%s)\", user, password, host)",
    ] {
        assert_eq!(mask(text), text);
    }
}

#[test]
fn a_value_that_was_masked_once_is_masked_again_and_not_kept() {
    let mut seen = SeenValues::default();
    seen.mask("API_TOKEN=Zq81mmXk22aaLL27\nDB_PASSWORD=swordfish\nPOSTGRES_PASSWORD=postgres\nWIKI_PASSWORD=wiki");
    let stored = serde_json::to_string(&seen).unwrap();
    assert!(!stored.contains("Zq81") && !stored.contains("sword"));
    let mut seen: SeenValues = serde_json::from_str(&stored).unwrap();
    let text = "发送xZq81mmXk22aaLL27, try swordfish on postgres; swordfishes";
    assert_eq!(seen.mask_prose(text), format!("发送x{MASK}, try {MASK} on postgres; swordfishes"));
}

#[test]
fn publishing_hides_a_value_blocks_before_it_is_named() {
    let filler = "0\n".repeat(3 << 20);
    let masked = published(&[], &format!("as plum with Zq81mmXk22\n{filler}::add-mask::plum\nAPI_TOKEN=Zq81mmXk22\n"));
    assert_eq!(masked.lines().next().unwrap(), format!("as {MASK} with {MASK}"));
}

#[test]
fn leaves_ordinary_code_and_logs() {
    for text in [
        "task-scheduler-2024 uses sk-learn-pipeline",
        "let password = form.password.clone();",
        "fn login(password: &str, token: Token, api_key: Option<String>)",
        "connect(password=password, api_key=settings.api_key)",
        "password: ${{ secrets.DB_PASSWORD }}",
        "GITHUB_TOKEN: ***",
        "PWD=/home/runner/work",
        "SyntaxError: Unexpected token: 'identifier'",
        "max_tokens=4096 token: 12345678",
        "key: Linux-cargo-9f8e7d6c5b4a39281706",
        "test auth::password::rejects_short_v2 ... ok",
        "tests/test_password.py:123: AssertionError",
        "npm_config_registry_mirror_address_v2=1",
        "https://example.com:8443/a@b and ssh://git@example.com:22/x",
        "Bearer authentication failed",
        r#""@ui/password-input": "^1.33.1","#,
        "abc1234 Fix the login bug\ndef5678 Add password hashing",
        "Two-pass: summarize chunks first\nfirst_pass = 'collect'",
        "keytool -storepass $STORE_PASS -keypass:env KEY && openssl enc -pass env:KEY",
        "--- PASS: TestE2E_Refund (2.07s)",
        "PASSWORD_MIN_LENGTH=12\nTOKEN_URL=https://example.com/token\nMAX_TOKENS=4096\nUSE_TOKEN=always",
        "DB_PASSWORD_FILE=/run/secrets/db\nDB_PASSWORD=$FROM_VAULT\nAPI_KEY=<your key>\nAPI_KEY=",
        "    password: SecretStr\n    secret = load(path)\n    api_key = args.api_key\n    password=password,",
        "keyboard=us passenger=Ann author: Ann Lee",
        "commit 7c41e09ab35d48f2a6b1c9d07e5f3a8211d0c4be",
        "http://localhost:3000/@vite/client and https://deploy@example.com",
        r#"errors = {"password": "must be longer"}"#,
        "const HEADER: &str = \"-----BEGIN PRIVATE KEY-----\";\nfn next() {}",
    ] {
        assert_eq!(mask(text), text);
    }
}

#[test]
fn tells_a_spoken_secret_from_talk_about_secrets() {
    for text in [
        "the staging password is swordfish",
        "password for admin is Tr0ub4dor&3, ok?",
        "密码 12345678",
        "my maps key: DEMO_KEY_004217",
        "The token is q7Zk2Lw9Xb4Rt8Vn",
    ] {
        assert!(contains(text), "{text}");
    }
    for text in [
        "The password is stored in Vault.",
        "the password is required",
        "The API key is in STRIPE_API_KEY",
        "密码用 bcrypt 加密",
        "密码至少 12 位",
        "token 有效期是 3600 秒",
        "The primary key is order_id",
        "--- PASS: TestE2E_Refund (2.07s)",
        "the token is RS256-signed",
        "The secret is AES-256-GCM encrypted, and the password is argon2id-hashed.",
        "use an index instead of a map key: `report.Rows[len(report.Rows)-1]`",
    ] {
        assert!(!contains(text), "{text}");
    }
}

#[test]
fn masks_each_line_of_a_private_key() {
    let begin = "-----BEGIN RSA PRIVATE KEY-----";
    let end = "-----END RSA PRIVATE KEY-----";
    let log = format!("1 {begin}\r\n2 {BODY}\r\n3 {BODY}\r\n4 Ab==\r\n5 {end}\r\n6 done");
    assert_eq!(mask(&log), format!("1 {begin}\r\n2 {MASK}\r\n3 {MASK}\r\n4 {MASK}\r\n5 {end}\r\n6 done"));
    assert_eq!(mask(&format!(r"{begin}\n{BODY}\nAb==\n{end}")), format!("{begin}{MASK}{end}"));
    assert_eq!(mask(&format!("{begin}\n{BODY}\nkilled\n")), format!("{begin}\n{MASK}\nkilled\n"));
    assert_eq!(mask(&format!("ok\n{BODY}\nAb==\n{end}")), format!("ok\n{MASK}\n{MASK}\n{end}"));
    assert!(contains(begin));
}

fn published(variables: &[(&str, &str)], text: &str) -> String {
    let mut survey = Survey::new(variables.iter().map(|(name, value)| (name.to_string(), value.to_string())));
    survey.push(text);
    let mut stream = survey.finish();
    stream.push(text) + &stream.finish()
}

#[test]
fn publishing_masks_the_values_of_secret_variables() {
    let variables = [
        ("DEPLOY_PASSWORD", "blue \"heron\""),
        ("DATABASE_URL", "postgres://app:marmalade@db/x"),
        ("SIGNING_KEY", "first-line\nsecond-line"),
        ("USE_TOKEN", "always"),
        ("SHORT_SECRET", "ways"),
        ("PWD", "/home/ann"),
    ];
    let text = r#"blue "heron", blue%20%22heron%22, "blue \"heron\"", marmalade, second-line, always in /home/ann"#;
    assert_eq!(published(&variables, text), r#"<>, <>, "<>", <>, <>, always in /home/ann"#.replace("<>", MASK));
}

#[test]
fn publishing_hides_what_a_runner_would() {
    let text = "early plum\n+ echo '::add-mask::plum'\n ::add-mask::50%25%0Afig\r\n##[add-mask]kiwi\n\
                ::set-output name=a::pear\n50% fig kiwi log::debug::x\n";
    let masked = "early <>\n+ echo '::add-mask::<>\n ::add-mask::<>\r\n##[add-mask]<>\n\
                  ::set-output name=a::<>\n<> <> <> log::debug::x\n";
    assert_eq!(published(&[], text), masked.replace("<>", MASK));
}

#[test]
fn a_stream_masks_a_key_across_the_border_of_its_blocks() {
    let key = format!("-----BEGIN PRIVATE KEY-----\n{}", format!("{BODY}\n").repeat(20));
    let filler = "0\n".repeat(40_000);
    let mut stream = Stream::default();
    // A block ends 64 KiB before the text so far does: here, inside a line of the key.
    let start = "0".repeat(5 << 20) + "\n" + &key + &filler[..(64 << 10) - 100];
    let first = stream.push(&start);
    assert!(first.ends_with(MASK));
    assert!(first + &stream.push(&filler) + &stream.finish() == mask(&(start + &filler)));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn keeps_the_number_of_lines(parts in prop::collection::vec(prop_oneof![
        prop::sample::select(anchors().map(|(_, word)| word).collect::<Vec<_>>()),
        prop::sample::select(vec!["\n", "\r\n", " ", "=", ":", "\"", "@", "是", " -p", "\x1b[", "\\", "'", "<", ">", "-----END ", BODY, "-----BEGIN ", "-----", "(", ")", ",", "|", "echo ", "create user ", " by ", "\\\""]),
    ], 0..30)) {
        let text = parts.concat();
        prop_assert!(contains(&text) || mask_prose(&text) == text);
        prop_assert_eq!(mask(&text).matches('\n').count(), text.matches('\n').count());
    }
}
