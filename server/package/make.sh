#!/usr/bin/env bash
# Usage: make.sh BUILD_FOLDER
# Leaves a .deb, a tarball and a .vsix in a folder where the target packaged_files is built.
set -euo pipefail
umask 022

build=$(cd "${1:?usage: make.sh BUILD_FOLDER}" && pwd)
root=$(cd "$(dirname "$0")/../.." && pwd)
version=$("$build/bin/dwindle" --version)
version=${version#dwindle }
name=dwindle-$version-linux-$(uname -m)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

# By component, so that install_manifest.txt goes on listing the user's own installation.
install_under() {
    DESTDIR='' cmake --install "$build" --prefix "$1" --component Unspecified --strip >/dev/null
}

# Leaves the tree as Debian's policy wants it.
debianise() {
    local share=$1/usr/share
    gzip -9n "$share/man/man1/dwindle.1"
    mv "$share/zsh/site-functions" "$share/zsh/vendor-completions"
    mv "$share/doc/dwindle/LICENSE" "$share/doc/dwindle/copyright"
}

# dpkg-shlibdeps finds the libraries. The front end also reads clang's own headers.
make_deb() {
    local tree=$stage/debian/dwindle architecture libraries
    architecture=$(dpkg --print-architecture)
    install_under "$tree/usr"
    debianise "$tree"
    mkdir "$tree/DEBIAN"
    touch "$stage/debian/control"
    libraries=$(cd "$stage" && dpkg-shlibdeps -O --warnings=0 debian/dwindle/usr/bin/*)
    cat >"$tree/DEBIAN/control" <<END
Package: dwindle
Version: $version
Architecture: $architecture
Maintainer: The Dwindle maintainers
Section: devel
Priority: optional
Installed-Size: $(du -sk "$tree/usr" | cut -f1)
Depends: ${libraries#shlibs:Depends=}, libclang-common-19-dev
Recommends: libc6-dev
Description: prover of termination and LTL properties
 A command-line prover and language server that decides whether loops end and
 whether C programs meet their temporal properties, with checked evidence.
END
    dpkg-deb --root-owner-group --build "$tree" "$build/dwindle_${version}_$architecture.deb" \
        >/dev/null
    echo "$build/dwindle_${version}_$architecture.deb"
}

# Copies the licence of the Debian package that owns a file, and says where its source is.
credit() {
    local file=$1 licences=$2 package
    package=$(dpkg-query --search "*${file#/usr}")
    package=${package%%: *}
    cp "/usr/share/doc/${package%:*}/copyright" "$licences/${package%:*}"
    dpkg-query --show --showformat='${source:Package}=${source:Version}\n' "$package"
}

# Copies every library that dwindle loads, except the C and C++ runtimes, which every system has.
carry_libraries() {
    local prefix=$1 licences=$1/share/doc/dwindle/licenses soname path
    mkdir -p "$prefix/lib/dwindle" "$licences/common-licenses"
    echo 'The libraries in lib/dwindle are unchanged builds of these Debian source packages,' \
        'which "apt-get source" fetches:' >"$licences/SOURCES"
    ldd "$build/bin/dwindle" | while read -r soname _ path _; do
        [[ $path == /* && ! $soname =~ ^lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so ]] || continue
        cp "$path" "$prefix/lib/dwindle/$soname"
        credit "$(realpath "$path")" "$licences"
    done | sort -u >>"$licences/SOURCES"
    cp /usr/share/common-licenses/* "$licences/common-licenses" # to which Debian's files refer
}

make_tarball() {
    install_under "$stage/$name"
    carry_libraries "$stage/$name"
    tar --directory "$stage" --owner=0 --group=0 --sort=name -czf "$build/$name.tar.gz" "$name"
    echo "$build/$name.tar.gz"
}

# The extension's server is the tarball's tree, less what serves shells and other editors.
make_vsix() {
    local extension=$stage/extension tools=$root/editors/vscode
    if ! node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; then
        echo "The .vsix is not made: its tools need Node.js 20 or later on the PATH." >&2
        return 1
    fi
    mkdir -p "$extension/server/share"
    mv "$stage/$name"/{bin,lib} "$extension/server"
    mv "$stage/$name/share/doc" "$extension/server/share"
    "$build/server/package/vscode_settings" >"$stage/settings.json"
    npm --prefix "$tools" run --silent modules
    node "$tools/pack.mjs" "$extension" "$version" "$stage/settings.json" "$build/$name.vsix" \
        >/dev/null
    echo "$build/$name.vsix"
}

make_deb
make_tarball
make_vsix
