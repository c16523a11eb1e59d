#!/bin/sh
# The stand-in for zenity. It leaves its arguments beside itself, rings the
# harness, and ends as the harness says: "STATUS [TEXT]".
desk=${0%/*}
printf '%s\0' "$@" >"$desk/$$.arguments"
mkfifo "$desk/$$.answer"
exec 3<>"$desk/$$.answer"
echo $$ >"$desk/bell"
read -r status text <&3
if [ "$status" = display ]; then
	echo 'Gtk-WARNING **: cannot open display' >&2
	exit 1
fi
[ -z "$text" ] || printf '%s\n' "$text"
exit "$status"
