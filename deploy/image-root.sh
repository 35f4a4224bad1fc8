#!/usr/bin/env bash
# Fills a folder with the image's files: the program, the libraries that it loads, and the public authorities.
# usage: deploy/image-root.sh LAIRKEEP FOLDER
set -euo pipefail
program=${1:?name the program}
root=${2:?name the folder}

install -d "$root"/{etc,usr/bin,usr/lib/ssl,var/lib/dpkg/status.d}
install --strip "$program" "$root/usr/bin/lairkeep"
mapfile -t libraries < <(ldd "$program" | grep -o '/[^ ]*')
cp --dereference --parents "${libraries[@]}" /etc/ssl/certs/ca-certificates.crt /etc/os-release /etc/debian_version "$root"
# Where OpenSSL looks, and so libpq with sslrootcert=system.
ln -sf ../../../etc/ssl/certs/ca-certificates.crt "$root/usr/lib/ssl/cert.pem"

# ICU's data is 30 MB of locales and code pages. Converting between Unicode's own encodings reads none of it, so the
# image has an empty library in its place.
icu_data=$(printf '%s\n' "${libraries[@]}" | grep /libicudata)
echo "extern \"C\" const char icudt${icu_data##*.}_dat[64] = {};" | c++ -shared -nostdlib -s -x c++ - -o "$root$icu_data"

echo 'lairkeep:x:65532:65532::/nonexistent:/nonexistent' >"$root/etc/passwd"
echo 'lairkeep:x:65532:' >"$root/etc/group"

# Each library's licence goes with it, and its package's record lets a scanner find its known faults.
# The patterns leave out /usr, which dpkg's lists have for only some of the files.
mapfile -t patterns < <(realpath "${libraries[@]}" | sed 's|^\(/usr\)\?|*|')
packages=$(dpkg-query --search "${patterns[@]}" | grep -v '^diversion' | cut -d: -f1 | sort -u)
for package in $packages ca-certificates; do
  dpkg-query --status "$package" >"$root/var/lib/dpkg/status.d/$package"
  install -D --mode=644 "/usr/share/doc/$package/copyright" "$root/usr/share/doc/$package/copyright"
done
cp --recursive --parents /usr/share/common-licenses "$root"
