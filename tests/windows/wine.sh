# shellcheck shell=bash
# Makes a Windows 10 under Wine in $WINEPREFIX, if there is none. It has no desktop and no dialogs.
export WINEDEBUG=-all LC_ALL=C.UTF-8 WINEDLLOVERRIDES='mscoree=;mshtml=;wbemprox=;winedbg.exe='
if [ ! -f "$WINEPREFIX/ready" ]; then
  wine winecfg -v win10 >/dev/null 2>&1
  touch "$WINEPREFIX/ready"
fi
