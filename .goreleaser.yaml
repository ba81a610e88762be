version: 2
project_name: kelpie

before:
  hooks:
    - bash .ci/prepare-release {{ if not .IsSnapshot }}{{ .Version }}{{ end }}

builds:
  - &program
    id: kelpie
    main: ./cmd/kelpie
    binary: kelpie
    env: [CGO_ENABLED=0]
    flags: [-trimpath, -pgo=cmd/kelpie/default.pgo]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
  - <<: *program
    id: kelpie-cluster
    main: ./cmd/kelpie-cluster
    binary: kelpie-cluster

archives:
  - id: programs
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files:
      - LICENSE
      - README.md
      - CHANGELOG.md
      - docs
      - examples
      - { src: .release/licences, dst: licences }
      - { src: .release/completions, dst: completions }
  - id: web
    meta: true
    name_template: "{{ .ProjectName }}_{{ .Version }}_web"
    formats: [zip]
    wrap_in_directory: true
    files:
      - LICENSE
      - { src: web/build/static/*, strip_parent: true }
      - { src: .release/licences, dst: licences }

checksum:
  name_template: checksums.txt

changelog:
  disable: true
