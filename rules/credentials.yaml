# Credentials become REDACTED. They are never hashed and never mapped.
version: 1
rules:
  - id: credential.field
    description: Keys, flags and variables that name a password, token or key
    kind: credential
    learn: true
    fields: ["*password", "*passwd", "*passphrase", "*token", "*tokens", "*apikey", "*secretkey",
      "*secretaccesskey", "*privatekey", "*accountkey", "*clientsecret", "*tokensecret", "*cookiesecret",
      "*encryptionkey", "*licensekey", "*sharedkey", "*keydata", "*certificatedata", "*authoritydata",
      certificatekey, requirepass, masterauth, psk, dbpass, pgpass, smtppass, adminpass, redispass,
      dockerconfigjson, dockercfg, x-amz-signature, x-amz-credential, x-goog-signature, SharedAccessSignature]
    except: [YES, NO, bearer, basic, jwt, "*.csv", "*.pem", "*.key", "*.json", "*.txt"]
    examples:
      - {text: 'login --db-password=Zk3v,Q9x! user=a', finds: ["Zk3v,Q9x!"]}
      - {text: "smtp_password: plum velvet oboe\n", finds: [plum velvet oboe]}
      - {text: "token: |\n  Zk3vQ9\n  xT1mLp\nnext: 1", finds: [Zk3vQ9, xT1mLp]}
      - {text: '["--token","Zk3vQ9xT"] GET /a?access_token=Lp8sWc2&b=1', finds: [Zk3vQ9xT, Lp8sWc2]}
      - {text: 'invalid bearer token: expired, token="" password=$(PW) token=/var/run/token', finds: []}

  - id: credential.generated
    description: Random-looking values of keys that are only sometimes credentials
    kind: credential
    learn: true
    only: generated
    fields: ["*secret", "*pass", "*accesskey", "*accesskeyid", "*signingkey", "*masterkey", "*authkey", "*appkey",
      "*sessionkey", "*credential", "*credentials", auth, sig, sessionid, bearer, jwt]
    phrases: ["(admin key|token|token is|password|password is) {}", '(token|password) "{}"']
    objects:
      - {paths: [keys.secret]}
    examples:
      - {text: '{"auth":"Zk3vQ9xT1mLp8sWc"} JWT_SECRET=qT7zR2wL9pK4vN6m', finds: [Zk3vQ9xT1mLp8sWc, qT7zR2wL9pK4vN6m]}
      - {text: "auth=oidc credentialsSecret: cloud-keys", finds: []}

  - id: credential.shouted
    description: Environment variables that end in _PASS, _SECRET or _PW
    kind: credential
    learn: true
    starts: [PASS, SECRET, PW]
    pattern: '(?:PASS|SECRET|PW)(?:=|: +)["'']?(?<value>[^\s"''$<{/(*][^\s"'']{3,}[^\s"'',;\])}])'
    except: ["true", "false"]
    examples:
      - {text: "DB_PASS=hunter2 mode=a", finds: [hunter2]}
      - {text: "DB_PASS=$PW", finds: []}

  - id: credential.env
    description: The value of an environment variable or header whose name is a credential's
    kind: credential
    learn: true
    objects:
      - {when: {name: ["@credential.field", Authorization, Cookie]}, paths: [value]}
    examples:
      - {text: "- name: SMTP_PASSWORD\n  value: 'Zk3vQ9'\n- name: MODE\n  value: fast", finds: [Zk3vQ9]}
      - {text: "EnvVar{Name:API_KEY,Value:Zk3vQ9,ValueFrom:nil,}", finds: [Zk3vQ9]}

  - id: credential.env-doubtful
    description: The same for names that also hold settings, unless the value is a plain name
    kind: credential
    learn: true
    only: distinctive
    objects:
      - {when: {name: ["@credential.generated"]}, paths: [value]}
    examples:
      - {text: '[{"name":"DB_PASS","value":"Zk3vQ9xT"},{"name":"TLS_SECRET","value":"web-tls"}]', finds: [Zk3vQ9xT]}

  - id: credential.secret-data
    description: Everything under a Secret's data, and under data that may be a Secret's
    kind: credential
    learn: true
    objects:
      - {when: {kind: [Secret]}, paths: [data.*]}
      - {when: {kind: [SecretList]}, paths: [items.data.*]}
      - {when: {type: [Opaque, kubernetes.io/*, bootstrap.kubernetes.io/*, helm.sh/*]}, paths: [data.*]}
      - {when: {objectRef.resource: [secrets]}, paths: [requestObject.data.*, requestObject.value]}
      - {has: [apiVersion], lacks: [kind], paths: [data.*]}
      - {paths: [stringData.*, encryptedData.*]}
    examples:
      - {text: "apiVersion: v1\ndata:\n  a: dHJ1ZQ==\nkind: Secret", finds: [dHJ1ZQ==]}
      - {text: '{"apiVersion":"v1","data":{"a":"WmszdlE5 [truncated 9 chars]', finds: [WmszdlE5]}
      - {text: "&Secret{Data:map[string][]byte{pin: [52 50],},}", finds: ["52 50"]}
      - {text: "apiVersion: v1\ndata:\n  a: b\nkind: ConfigMap", finds: []}

  - id: credential.literal
    description: Values that a command line puts into a Secret or logs in with
    kind: credential
    learn: true
    phrases: ["--from-literal(=| ){*}={}", '--from-literal(=| ){*}="{}"', '--from-literal(=| )"{*}={}"',
      "(-u|--user) {*}:{}", "sshpass -p {}", "login -u {*} -p {}", 'IDENTIFIED BY "{}"']
    examples:
      - {text: "create secret generic a --from-literal=pin=k7-Oboe", finds: [k7-Oboe]}

  - id: credential.header
    description: Authorization headers
    kind: credential
    learn: true
    starts: [Authorization, authorization, AUTHORIZATION]
    pattern: '(?i)authorization["'']?\s?[:=]\s*(?:\[\]string\{|\[)?["'']?(?:[a-z][a-z0-9-]{2,19} +(?<value>[\w+/=.~:-]{6,}))'
    except: [denied, failed, required, header, "*:"]
    examples:
      - {text: '-H "Authorization: Basic b3A6aHVudGVy"', finds: [b3A6aHVudGVy]}
      - {text: "Authorization: Bearer <masked>", finds: []}

  - id: credential.cookie
    description: Cookie headers
    kind: credential
    starts: [Cookie, cookie]
    pattern: '[Cc]ookie["'']?\s?[:=]\s*(?:\[\]string\{|\[)?["'']?(?<value>[\w.-]+=[^\s"'';\]]+(?:; ?[\w.-]+=[^\s"'';\]]+)*)'
    examples:
      - {text: "Cookie: sid=k7Oboe; theme=dark", finds: [sid=k7Oboe; theme=dark]}

  - id: credential.bearer
    description: Bearer tokens outside a header, and headers with no scheme
    kind: credential
    learn: true
    only: distinctive
    phrases: ["Bearer {}"]
    fields: [authorization]
    examples:
      - {text: "sent Bearer k7oboe99x", finds: [k7oboe99x]}
      - {text: "invalid bearer token", finds: []}

  - id: credential.jwt
    description: JSON web tokens, whole or cut off
    kind: credential
    starts: [eyJ]
    pattern: 'eyJ[\w-]{8,}\.[\w.-]*[\w-]|eyJ(?:hbGci|0eXAi|raWQi)[\w-]*|eyJ[\w-]{500}[\w.-]*'
    examples:
      - {text: "got eyJhbGciOiJub25lIn0.eyJhIjoxfQ.c2ln.", finds: [eyJhbGciOiJub25lIn0.eyJhIjoxfQ.c2ln]}

  - id: credential.token-shape
    description: Tokens of OpenShift, clouds, code hosts and chat services, by their prefix
    kind: credential
    starts: [AKIA, ASIA, AIza, ya29., GOCSPX-, ghp_, gho_, ghu_, ghs_, ghr_, github_pat_, glpat-, glrt-, gldt-, xox, xapp-,
      sk_live_, sk_test_, rk_live_, sk-, npm_, pypi-AgE, dckr_pat_, dop_v1_, hvs., hvb., SG., hf_, glsa_, glc_, K10,
      AGE-SECRET-KEY-, tskey-, kubeconfig-u, whsec_]
    pattern: '(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{35}|(?:ya29\.|GOCSPX-|github_pat_|gl(?:pat|rt|dt)-|xox[a-z]-|xapp-|pypi-AgE|dckr_pat_|dop_v1_|hv[sb]\.|glsa_|glc_|AGE-SECRET-KEY-|tskey-|sk-(?:proj|ant)-)[\w.-]{15,}\w|(?:gh[pousr]_|[sr]k_(?:live|test)_|sk-|npm_|hf_|whsec_)[A-Za-z0-9]{20,}|SG\.[\w-]{16,}\.[\w-]{16,}|K10[0-9a-f]{64}::[\w:.]+|kubeconfig-u[\w-]+:[a-z0-9]{40,}'
    examples:
      - {text: "id AKIAABCDEFGHIJKLMNOP", finds: [AKIAABCDEFGHIJKLMNOP]}
      - {text: "sk-learn npm_config_cache", finds: []}

  - id: credential.phrase
    description: OpenShift tokens, webhook URLs and SSH keys
    kind: credential
    phrases: ["sha256~{}", "hooks.slack.com/services/{}", "discord.com/api/webhooks/{}"]
    starts: [AAAAB3Nza, AAAAC3Nza, AAAAE2Vj]
    pattern: 'AAAA[\w+/]{24,}={0,2}'
    examples:
      - {text: "login sha256~Zk3vQ9xT1mLp8sWc", finds: [Zk3vQ9xT1mLp8sWc]}

  - id: credential.url
    description: The password in a URL
    kind: credential
    learn: true
    shape: url-password
    examples:
      - {text: "postgres://app:Zk3v@Q/9x@localhost:5432/shop", finds: ["Zk3v@Q/9x"]}
      - {text: "https://localhost:5000/a@sha256:ab", finds: []}

  - id: credential.pem
    description: Keys and certificates in PEM form
    kind: credential
    shape: pem
    examples:
      - {text: "-----BEGIN KEY-----\nQUJDREVGR0hJSktMTU5P\nUFE=\n-----END KEY-----", finds: [QUJDREVGR0hJSktMTU5P, UFE=]}

  - id: credential.hex-dump
    description: Rows of hex dumps, across which values wrap
    kind: credential
    shape: hex-dump
    examples:
      - {text: "00000010  54 31 6d  |T1m|", finds: ["54 31 6d  |T1m|"]}

  - id: credential.encoded
    description: Base64 and byte lists that decode to something sensitive, or cannot be read
    kind: credential
    learn: true
    shape: encoded
    examples:
      - {text: "peer: aXA9MTAuNC41LjY= note: anVzdCB3b3Jkcw==", finds: [aXA9MTAuNC41LjY=]}
