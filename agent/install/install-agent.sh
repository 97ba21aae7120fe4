#!/bin/sh
# Installs, upgrades or removes kogut's agent. The pasted line sets KOGUT_URL and KOGUT_TOKEN ahead of this text.
# The braces make it one command, so that a download that was cut off runs nothing.
{
set -eu
umask 022

# A folder that stands for /, for tests.
ROOT=${KOGUT_INSTALL_ROOT:-}
NAME=kogut-agent
PROGRAM=$ROOT/opt/$NAME/$NAME.mjs
CONFIG=$ROOT/etc/kogut/agent.toml
AUTHORITY=$ROOT/etc/kogut/agent-ca.pem
UNIT=$ROOT/etc/systemd/system/$NAME.service
PODMAN_ACCESS=$ROOT/etc/systemd/system/podman.socket.d/$NAME.conf
DOCKER_SOCKET=$ROOT/var/run/docker.sock
PODMAN_SOCKET=$ROOT/run/podman/podman.sock
NODE_FLAGS='--max-semi-space-size=1 --optimize-for-size --no-opt --no-sparkplug --v8-pool-size=1'

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

has() { command -v "$1" >/dev/null 2>&1; }

read_options() {
  containers=ask journal=keep uninstall=no node='' authority=${NODE_EXTRA_CA_CERTS:-}
  while [ $# -gt 0 ]; do
    case $1 in
      --containers) containers=yes ;;
      --no-containers) containers=no ;;
      --journal) journal=yes ;;
      --no-journal) journal=no ;;
      --uninstall) uninstall=yes ;;
      --node) node=${2:?needs the path of Node.js} && shift ;;
      --ca) authority=${2:?needs a PEM file} && shift ;;
      *) fail "The options are --containers, --no-containers, --journal, --no-journal, --node PATH, --ca FILE and --uninstall." ;;
    esac
    shift
  done
  [ -n "$authority" ] || [ ! -f "$AUTHORITY" ] || authority=$AUTHORITY
  [ -z "$authority" ] || [ -f "$authority" ] || fail "There is no file at $authority."
}

check_machine() {
  [ "$(id -u)" = 0 ] || fail "Installing needs root. Become root (su -), and paste the line again."
  [ -d "$ROOT/run/systemd/system" ] && has systemctl ||
    fail "This machine does not run systemd. Download ${KOGUT_URL:-KOGUT_URL}/client/$NAME.mjs, and have your" \
      "service manager run 'node $NAME.mjs' with KOGUT_URL and KOGUT_TOKEN in its environment."
}

# Takes the first Node.js that is new enough and that the service's user can reach.
find_node() {
  trouble="Node.js is not installed."
  if [ -n "$node" ]; then
    set -- "$node"
  else
    set -- "$(sed -n 's/^ExecStart="\([^"]*\)".*/\1/p' "$UNIT" 2>/dev/null || true)" \
      "$(command -v node || true)" "$(command -v nodejs || true)" "$ROOT/usr/local/bin/node" "$ROOT/usr/bin/node" \
      "$ROOT"/root/.nvm/versions/node/*/bin/node "$ROOT"/home/*/.nvm/versions/node/*/bin/node
  fi
  for node; do
    # Snap's launcher needs privileges that the service gives up.
    [ "$node" != /snap/bin/node ] || node=/snap/node/current/bin/node
    [ -x "$node" ] || continue
    real=$(readlink -f "$node")
    case $real in "$ROOT"/home/* | "$ROOT"/root/*)
      trouble="Node.js at $real is in a home directory, which the agent's own user cannot read.
To use it, copy it out: sudo install -m 755 '$real' /usr/local/bin/node"
      continue ;;
    esac
    case $node in "$ROOT"/home/* | "$ROOT"/root/* | [!/]*) node=$real ;; esac
    version=$("$node" --version) || continue
    case $version in
      v[0-9].* | v1[0-7].* | v18.[0-9].* | v18.1[0-4].*) trouble="Node.js at $node is $version, which is too old." ;;
      *) return ;;
    esac
  done
  how="with your package manager"
  if has apt-get; then how="with: sudo apt-get update && sudo apt-get install -y nodejs"
  elif has dnf; then how="with: sudo dnf install -y nodejs"
  elif has zypper; then how="with: sudo zypper install -y nodejs-default"
  elif has pacman; then how="with: sudo pacman -S nodejs"
  fi
  fail "$trouble" "The agent needs Node.js 18.15 or newer. Install it $how" \
    "If that one is older, see https://nodejs.org/en/download. Then paste the line again."
}

# The new url and token, above whatever else the file holds. A here-document keeps the token out of arguments.
print_config() {
  if [ -z "${KOGUT_TOKEN:-}" ]; then
    cat "$CONFIG" 2>/dev/null || fail "There is no token. Paste the whole line from Hosts > Add a server."
    return
  fi
  cat <<END
url = "${KOGUT_URL:?is not set}"
token = "$KOGUT_TOKEN"
END
  [ ! -f "$CONFIG" ] || LC_ALL=C awk '
    NR == 1 { sub(/^\357\273\277/, "") }
    /^[ \t]*\[/ { in_table = 1 }
    in_table || tolower($0) !~ /^[ \t]*["\047]?(url|token)["\047]?[ \t]*=/' "$CONFIG"
}

# Tries the new agent with the new settings, so that a mistake leaves a working installation alone.
prepare() {
  staged=$(mktemp -d)
  trap 'rm -rf "$staged"' EXIT
  trap 'exit 1' INT TERM HUP
  print_config >"$staged/agent.toml"
  url=$(sed -n "s/^[^#=]*[uU][rR][lL] *= *[\"']\([^\"']*\).*/\1/p" "$staged/agent.toml" | head -n 1)
  url=${url%/}
  curl -gfsS --connect-timeout 20 --max-time 300 ${authority:+--cacert "$authority"} \
    -o "$staged/$NAME.mjs" "$url/client/$NAME.mjs" && [ -s "$staged/$NAME.mjs" ] ||
    fail "The agent could not be downloaded from $url. Nothing was changed."
  said=$(NODE_EXTRA_CA_CERTS=$authority "$node" "$staged/$NAME.mjs" --config "$staged/agent.toml" --test 2>&1) ||
    fail "$(printf '%s\n' "$said" | sed "s|$staged/agent.toml|$CONFIG|g")" "Nothing was changed."
}

# Succeeds if the agent may use the socket $2 of $1. An earlier yes, which $3 tells, stands.
may_use() {
  [ "$containers" != no ] || return 1
  [ "$3" = no ] || return 0
  [ -S "$2" ] || return 1
  echo "$1's socket is at $2. With it the agent reports each container's CPU, memory, state and health."
  echo "The agent only reads from it, but whoever can use this socket can become root on this machine."
  [ "$containers" = ask ] || return 0
  answer=''
  if (: </dev/tty) 2>/dev/null; then
    printf 'Give the agent access? [y/N] ' >/dev/tty
    read -r answer </dev/tty || true
  fi
  case $answer in [yY] | [yY][eE][sS]) return 0 ;; esac
  echo "No access was given. To give it, paste the line again with this at its end: -s -- --containers"
  return 1
}

offer_docker() {
  group=$(sed -n '/=systemd-journal$/d; s/^SupplementaryGroups=//p' "$UNIT" 2>/dev/null || true)
  if ! may_use Docker "$DOCKER_SOCKET" "${group:-no}"; then
    group=''
  elif [ -S "$DOCKER_SOCKET" ]; then
    group=$(stat -Lc %g "$DOCKER_SOCKET")
    [ "$group" != 0 ] || {
      group=''
      echo "Only root can use that socket. Run 'groupadd docker', restart Docker, and paste the line again."
    }
  fi
}

# The journal holds the logs of the whole machine, so it is opened only when asked.
offer_journal() {
  journal_group=$(sed -n '/^SupplementaryGroups=systemd-journal$/p' "$UNIT" 2>/dev/null || true)
  case $journal in
    yes) journal_group=SupplementaryGroups=systemd-journal ;;
    no) journal_group='' ;;
  esac
}

restart_podman_socket() {
  systemctl daemon-reload
  systemctl try-restart podman.socket || echo "podman.socket could not be restarted; restart it yourself."
}

close_podman() {
  [ -f "$PODMAN_ACCESS" ] || return 0
  rm "$PODMAN_ACCESS"
  restart_podman_socket
}

# Podman has no group of its own, and keeps its socket in a folder that only root may enter.
offer_podman() {
  [ ! -f "$PODMAN_ACCESS" ] || [ "$containers" = no ] || return 0
  if may_use Podman "$PODMAN_SOCKET" no; then
    mkdir -p "${PODMAN_ACCESS%/*}"
    printf '%s\n' '[Socket]' "SocketGroup=$NAME" 'ExecStartPost=/bin/chmod o+x %t/podman' >"$PODMAN_ACCESS"
    restart_podman_socket
  else
    close_podman
  fi
}

print_unit() {
  cat <<END
# Written by kogut's installer. Make your own changes with: systemctl edit $NAME
[Unit]
Description=kogut agent
Wants=network-online.target
After=network-online.target
StartLimitIntervalSec=0

[Service]
ExecStart="$node" $NODE_FLAGS $PROGRAM --config $CONFIG
Environment=MALLOC_ARENA_MAX=1${authority:+ NODE_EXTRA_CA_CERTS=$AUTHORITY}
User=$NAME
Group=$NAME
SupplementaryGroups=$group
$journal_group
StateDirectory=$NAME
StateDirectoryMode=0700
SyslogIdentifier=$NAME
Restart=always
RestartSec=5
TimeoutStopSec=20
# It has to outlive the shortages that it reports.
OOMScoreAdjust=-500
OOMPolicy=continue

# Devices stay visible for nvidia-smi, processes for discovery, and /home for its disk. Node.js needs
# executable memory, and ping a raw socket.
NoNewPrivileges=yes
CapabilityBoundingSet=CAP_NET_RAW
AmbientCapabilities=CAP_NET_RAW
ProtectSystem=strict
ProtectHome=read-only
PrivateTmp=yes
ProtectKernelTunables=yes
ProtectKernelModules=yes
ProtectKernelLogs=yes
ProtectControlGroups=yes
RestrictAddressFamilies=AF_UNIX AF_INET AF_INET6 AF_NETLINK
RestrictNamespaces=yes
RestrictRealtime=yes
RestrictSUIDSGID=yes
LockPersonality=yes
SystemCallArchitectures=native
SystemCallFilter=@system-service
SystemCallErrorNumber=EPERM
UMask=0077

[Install]
WantedBy=multi-user.target
END
}

install_agent() {
  find_node
  prepare
  id "$NAME" >/dev/null 2>&1 ||
    useradd --system --user-group --no-create-home --home-dir /nonexistent --shell /usr/sbin/nologin "$NAME"
  offer_docker
  offer_podman
  offer_journal
  mkdir -p "${PROGRAM%/*}" "${CONFIG%/*}" "${UNIT%/*}"
  install -m 644 "$staged/$NAME.mjs" "$PROGRAM"
  install -m 600 "$staged/agent.toml" "$CONFIG.new"
  chown "root:$NAME" "$CONFIG.new"
  chmod 640 "$CONFIG.new"
  mv -f "$CONFIG.new" "$CONFIG"
  [ -z "$authority" ] || [ "$authority" = "$AUTHORITY" ] || install -m 644 "$authority" "$AUTHORITY"
  print_unit >"$UNIT"
  systemctl daemon-reload
  systemctl --quiet enable "$NAME"
  systemctl restart "$NAME"
  sleep 2
  systemctl --quiet is-active "$NAME" || fail "The agent did not stay up. See why with: journalctl -u $NAME"
  echo "The agent is running, with its settings in $CONFIG and its log in: journalctl -u $NAME"
  echo "$said"
}

uninstall_agent() {
  [ ! -f "$UNIT" ] || systemctl --quiet disable --now "$NAME"
  close_podman
  rm -rf "$UNIT" "$UNIT.d" "${PROGRAM%/*}" "$CONFIG" "$AUTHORITY" "$ROOT/var/lib/$NAME"
  rmdir "${CONFIG%/*}" 2>/dev/null || true
  systemctl daemon-reload
  ! id "$NAME" >/dev/null 2>&1 || userdel "$NAME"
  echo "The agent is removed. Delete the host in kogut too, or it will be reported as silent."
}

# useradd is here, also after a plain su.
PATH=$PATH:$ROOT/usr/sbin:$ROOT/sbin
read_options "$@"
check_machine
if [ "$uninstall" = yes ]; then uninstall_agent; else install_agent; fi
} </dev/null
