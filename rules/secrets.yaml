# The names of Secrets. What is in them is in credentials.yaml.
version: 1
rules:
  - id: secret.path
    description: API paths, storage keys and mounts that hold a secret's name
    kind: secret
    learn: true
    phrases:
      - "namespaces/{*}/(secrets|passwords|sealedsecrets|externalsecrets|pushsecrets|sshkeys|rsakeys)/{}"
      - '(key:|key:"|key="|/registry|/kubernetes.io)/secrets/{*}/{}'
      - "kubernetes.io~secret/{}"
      - "(static-pod-certs|static-pod-resources)/secrets/{}"
    starts: ["secrets?"]
    pattern: 'secrets\?\S*?metadata\.name=(?<value>[a-z0-9.-]+)'
    examples:
      - {text: "url:/api/v1/namespaces/shop/secrets/db-pass,key:/secrets/shop/tls-a,", finds: [db-pass, tls-a]}
      - {text: "/secrets?watch=true&fieldSelector=metadata.name%3Ddb-pass&a=1", finds: [db-pass]}
      - {text: "/var/run/secrets/kubernetes.io/serviceaccount url:/api/v1/namespaces/a/secrets,verb:POST", finds: []}

  - id: secret.field
    description: Keys and flags that name secrets
    kind: secret
    learn: true
    each: true
    fields: ["*secretName", "*secretNames", secret, secrets, secretRef, "*pullSecret", "*pullSecrets", tlsSecret, existingSecret,
      cert-secrets, optional-secrets, optional-cert-secrets]
    examples:
      - {text: 'secret="shop/db-pass" SecretName:  tls-a --secrets=one-a,two-b', finds: [db-pass, one-a, two-b]}
      - {text: 'failed to get secret: timed out "f:secretName": {} secrets:0xc000123456 git-secret=false', finds: []}

  - id: secret.message
    description: Messages and commands that name a secret
    kind: secret
    learn: true
    phrases:
      - '(secret|secrets|resource "secrets" named) "{}"'
      - "(secret|secrets) {*}/{}"
      - 'secret" (namespace="{*}" |)name="{}"'
      - "secret/{} (created|configured|unchanged|patched|deleted|annotated|labeled|replaced|has changed|-n)"
      - '"secret/{}"'
      - 'object-"{*}"/"{}": Failed to (watch|list) *v1.Secret'
      - 'v1.Secret ({*}) from object-"{*}"/"{}"'
      - 'v1.Secret" (resyncPeriod="{*}" |)reflector="object-"{*}"/"{}"'
      - "create secret (generic|tls|docker-registry) {}"
      - "(kubectl|oc|-n {*}) (get|describe|delete|edit|patch) (secret|secrets) {}"
      - "&Secret{ObjectMeta:{{} "
      - "{} Secret Optional:"
      - "TLS:\n{} terminates"
      - '["{}","(Opaque|kubernetes.io/tls|kubernetes.io/dockerconfigjson|kubernetes.io/service-account-token|helm.sh/release.v1)"'
    examples:
      - {text: 'secret "db-pass" not found; Got secret shop/tls-a', finds: [db-pass, tls-a]}
      - {text: "secrets is forbidden: cannot list secrets in the namespace", finds: []}

  - id: secret.prose
    description: A name between the word secret and its namespace
    kind: secret
    learn: true
    phrases: ["secret {} in namespace"]
    except: [found, exists, created, updated, deleted, missing, data, name, object, resource, stored, is, not]
    examples:
      - {text: "cannot find secret ledger-db in namespace shop; no secret found in namespace shop", finds: [ledger-db]}

  - id: secret.list
    description: The pull secrets that the kubelet lists
    kind: secret
    learn: true
    each: true
    starts: ["pull secrets ("]
    pattern: 'pull secrets \((?<value>[a-z0-9., -]+)\)'
    examples:
      - {text: "Unable to retrieve some image pull secrets (reg-a, reg-b); attempting", finds: [reg-a, reg-b]}

  - id: secret.volume
    description: A secret volume's name, which follows its pod's UID
    kind: secret
    learn: true
    starts: [secret/]
    pattern: 'secret/[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}-(?<value>[a-z0-9.-]*[a-z0-9])'
    examples:
      - {text: "kubernetes.io/secret/0f0e0d0c-1111-4222-8333-444455556666-web-tls", finds: [web-tls]}

  - id: secret.known
    description: A secret with an ambiguous name, where it stands as a volume
    kind: secret
    only: known
    phrases: ['volume "{}"']
    examples:
      - {text: 'failed for volume "certs" : secret "certs" not found; volume "data"', finds: [certs]}

  - id: secret.stock-name
    description: Helm releases and bootstrap tokens, by the form of their names
    kind: secret
    learn: true
    starts: [sh.helm.release.v1., bootstrap-token-]
    pattern: 'sh\.helm\.release\.v1\.[a-z0-9.-]+?\.v\d+\b|bootstrap-token-[a-z0-9]{6}\b'
    except: [bootstrap-token-secret, bootstrap-token-signer]
    examples:
      - {text: "pruned sh.helm.release.v1.shop.v9", finds: [sh.helm.release.v1.shop.v9]}

  - id: secret.token-id
    description: The public half of a bootstrap token
    kind: token-id
    learn: true
    fields: [token-id]
    phrases: ["system:bootstrap:{}"]
    starts: [jws-kubeconfig-]
    pattern: 'jws-kubeconfig-(?<value>[a-z0-9]{6})(?:[^\w-]|$)'
    examples:
      - {text: "user system:bootstrap:q7w2e9", finds: [q7w2e9]}

  - id: secret.object
    description: Names in Secret objects, and in references to them
    kind: secret
    learn: true
    objects:
      - {when: {kind: [Secret, secrets, SealedSecret, ExternalSecret, Password]}, paths: [metadata.name, name, object, object.name]}
      - {when: {kind: [SecretList]}, paths: [items.metadata.name]}
      - {when: {resource: [secrets, "*Resource=secrets", passwords, sealedsecrets, externalsecrets]}, paths: [name]}
      - {when: {type: [Opaque, kubernetes.io/*, bootstrap.kubernetes.io/*, helm.sh/*]}, paths: [metadata.name, name]}
      - paths: [secretKeyRef.name, secretKeyRef.LocalObjectReference.name, secretRef.name, secretRef.LocalObjectReference.name,
          secret.name, secret.LocalObjectReference.name, secrets.name, imagePullSecrets.name, credentialsSecret.name,
          nodePublishSecretRef.name, privateKeySecretRef.name]
    examples:
      - {text: '{"objectRef":{"name":"db-pass","resource":"secrets"}}', finds: [db-pass]}
      - {text: "secretKeyRef:\n  key: a\n  name: db-pass", finds: [db-pass]}

  - id: secret.table
    description: The names in kubectl get secrets
    kind: secret
    learn: true
    columns: [{name: NAME, beside: [DATA, TYPE]}]
    examples:
      - {text: "NAME     TYPE    DATA\ndb-pass  Opaque  2", finds: [db-pass]}

  - id: secret.workload
    description: Workloads, since a secret that shares a name with one is ambiguous
    kind: workload
    action: learn
    phrases: ["/(deployments|statefulsets|daemonsets|services|serviceaccounts)/{}", "system:serviceaccount:{*}:{}"]
    objects:
      - {when: {kind: [Deployment, StatefulSet, DaemonSet, Service, ServiceAccount]}, paths: [metadata.name]}
      - {paths: [containers.name, initContainers.name]}
    examples:
      - {text: "kind: Deployment\nmetadata:\n  name: grafana", finds: [grafana]}
