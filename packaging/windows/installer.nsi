; The NSIS recipe. It installs for one user, and never touches her clubs or their backups.
; makensis -DVERSION=1.2.3 -DROOT=<the checkout> installer.nsi
; Windows' makensis parts a path only at backslashes, and reads this file in the system's code page.
!if /FileExists "${NSISDIR}\Stubs\lzma-amd64-unicode"
  Target amd64-unicode
!else
  Unicode true
!endif
SetCompressor lzma
ManifestDPIAware true
ManifestSupportedOS all
RequestExecutionLevel user
!include MUI2.nsh
!include WinVer.nsh

!define APP "Bunco Desk"
!define EXE "$INSTDIR\app\bunco-desk.exe"
!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\BuncoDesk"
!define TYPE "Software\Classes\BuncoDesk.Club"
Name "${APP}"
OutFile "${ROOT}\dist\bunco-desk-${VERSION}-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\${APP}"

!define MUI_ICON "${ROOT}\build\icon.ico"
!define MUI_UNICON "${ROOT}\build\icon.ico"
!define MUI_FINISHPAGE_RUN "${EXE}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing. Only the folder `app` is ever emptied.
!macro RemoveTheApp
  ${DoWhile} ${FileExists} "${EXE}"
    ClearErrors
    FileOpen $0 "${EXE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL "Please close ${APP} first." /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
  RMDir /r "$INSTDIR\app"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "${APP} needs Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro RemoveTheApp
  SetOutPath "$INSTDIR\app"
  File /r "${ROOT}\dist\bunco-desk\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\${APP}.lnk" "${EXE}"
  CreateShortcut "$DESKTOP\${APP}.lnk" "${EXE}"
  WriteRegStr HKCU "Software\Classes\.bunco" "" "BuncoDesk.Club"
  WriteRegStr HKCU "${TYPE}" "" "${APP} club"
  WriteRegStr HKCU "${TYPE}\DefaultIcon" "" "${EXE},0"
  WriteRegStr HKCU "${TYPE}\shell\open\command" "" '"${EXE}" "%1"'
  WriteRegStr HKCU "${LISTED}" "DisplayName" "${APP}"
  WriteRegStr HKCU "${LISTED}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${LISTED}" "DisplayIcon" "${EXE}"
  WriteRegStr HKCU "${LISTED}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTED}" "NoModify" 1
  WriteRegDWORD HKCU "${LISTED}" "NoRepair" 1
SectionEnd

Section Uninstall
  !insertmacro RemoveTheApp
  Delete "$SMPROGRAMS\${APP}.lnk"
  Delete "$DESKTOP\${APP}.lnk"
  DeleteRegKey HKCU "Software\Classes\.bunco"
  DeleteRegKey HKCU "${TYPE}"
  DeleteRegKey HKCU "${LISTED}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
SectionEnd
