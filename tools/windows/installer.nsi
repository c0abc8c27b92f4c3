; Installs the game for one user, with no administrator.
; tools/package defines VERSION, NUMBERS (the version as a.b.c.d), FILES (a folder), REMOVALS and OUT.

; The game is 64-bit, so its installer may as well be.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "Shoalshift"
OutFile "${OUT}"

!include MUI2.nsh
!include FileFunc.nsh
!include LogicLib.nsh

!define CLASSES "Software\Classes"
!define WINDOWS "Software\Microsoft\Windows\CurrentVersion"
!define ENTRY "${WINDOWS}\Uninstall\Shoalshift"
!define GAME "$INSTDIR\shoalshift.exe"

; There is no page to choose a folder, so the game's own is never one that holds anything else.
InstallDir "$LOCALAPPDATA\Programs\Shoalshift"

VIProductVersion "${NUMBERS}"
VIAddVersionKey /LANG=0 ProductName "Shoalshift"
VIAddVersionKey /LANG=0 FileDescription "Shoalshift setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "See NOTICES.txt"

!define MUI_ICON shoalshift.ico
!define MUI_UNICON shoalshift.ico
!define MUI_FINISHPAGE_RUN "${GAME}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE German

; Calls ACTION for each type of file that the game opens.
!macro EACH_FILE_TYPE ACTION
  !insertmacro ${ACTION} floor "Shoalshift floor"
  !insertmacro ${ACTION} game "Shoalshift game"
  !insertmacro ${ACTION} shoal "Shoalshift pack"
  ; Tells Explorer that file types have changed.
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

!macro ADD_TYPE EXTENSION NAME
  WriteRegStr HKCU "${CLASSES}\Shoalshift.${EXTENSION}" "" "${NAME}"
  WriteRegStr HKCU "${CLASSES}\Shoalshift.${EXTENSION}\DefaultIcon" "" '"${GAME}",0'
  WriteRegStr HKCU "${CLASSES}\Shoalshift.${EXTENSION}\shell\open\command" "" '"${GAME}" "%1"'
  WriteRegStr HKCU "${CLASSES}\Shoalshift.${EXTENSION}\shell\edit\command" "" '"${GAME}" --edit "%1"'
  WriteRegStr HKCU "${CLASSES}\.${EXTENSION}\OpenWithProgids" "Shoalshift.${EXTENSION}" ""
  ; An extension that another program has keeps it, and gains the game under Open with.
  ReadRegStr $0 HKCR ".${EXTENSION}" ""
  ${If} $0 == ""
    WriteRegStr HKCU "${CLASSES}\.${EXTENSION}" "" "Shoalshift.${EXTENSION}"
  ${EndIf}
!macroend

!macro REMOVE_TYPE EXTENSION NAME
  DeleteRegKey HKCU "${CLASSES}\Shoalshift.${EXTENSION}"
  DeleteRegValue HKCU "${CLASSES}\.${EXTENSION}\OpenWithProgids" "Shoalshift.${EXTENSION}"
  DeleteRegKey /ifempty HKCU "${CLASSES}\.${EXTENSION}\OpenWithProgids"
  ReadRegStr $0 HKCU "${CLASSES}\.${EXTENSION}" ""
  ${If} $0 == "Shoalshift.${EXTENSION}"
    DeleteRegValue HKCU "${CLASSES}\.${EXTENSION}" ""
  ${EndIf}
  DeleteRegKey /ifempty HKCU "${CLASSES}\.${EXTENSION}"
!macroend

Section
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Shoalshift.lnk" "${GAME}"
  !insertmacro EACH_FILE_TYPE ADD_TYPE
  WriteRegStr HKCU "${WINDOWS}\App Paths\shoalshift.exe" "" "${GAME}"

  WriteRegStr HKCU "${ENTRY}" DisplayName "Shoalshift"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "${GAME}"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
  ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
  WriteRegDWORD HKCU "${ENTRY}" EstimatedSize $0
SectionEnd

; It removes only what was installed: tools/package lists that in REMOVALS. The player's home is
; elsewhere, and is never touched.
Section Uninstall
  !include "${REMOVALS}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Shoalshift.lnk"
  !insertmacro EACH_FILE_TYPE REMOVE_TYPE
  DeleteRegKey HKCU "${WINDOWS}\App Paths\shoalshift.exe"
  DeleteRegKey HKCU "${ENTRY}"
SectionEnd
