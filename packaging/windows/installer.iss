; The Inno Setup recipe. packaging/bundle.py runs it, and gives it Version.
[Setup]
AppName=Bunco Desk
AppVersion={#Version}
DefaultDirName={autopf}\Bunco Desk
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ChangesAssociations=yes
ArchitecturesInstallIn64BitMode=x64compatible
SourceDir=..\..
OutputDir=dist
OutputBaseFilename=bunco-desk-{#Version}-setup
SetupIconFile=build\icon.ico
UninstallDisplayIcon={app}\bunco-desk.exe
WizardStyle=modern

[Files]
Source: "dist\bunco-desk\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Bunco Desk"; Filename: "{app}\bunco-desk.exe"
Name: "{autodesktop}\Bunco Desk"; Filename: "{app}\bunco-desk.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.bunco"; ValueType: string; ValueData: "BuncoDesk.Club"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\BuncoDesk.Club"; ValueType: string; ValueData: "Bunco Desk club"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\BuncoDesk.Club\DefaultIcon"; ValueType: string; ValueData: "{app}\bunco-desk.exe,0"
Root: HKA; Subkey: "Software\Classes\BuncoDesk.Club\shell\open\command"; ValueType: string; ValueData: """{app}\bunco-desk.exe"" ""%1"""

[Run]
Filename: "{app}\bunco-desk.exe"; Description: "Open Bunco Desk"; Flags: postinstall nowait skipifsilent
