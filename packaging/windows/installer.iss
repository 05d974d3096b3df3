; After `python packaging\bundle.py`, compile this with Inno Setup 6 to get dist\glyphstudio-setup.exe.
[Setup]
AppName=Glyph Studio
AppVerName=Glyph Studio
SourceDir=..\..
OutputDir=dist
OutputBaseFilename=glyphstudio-setup
DefaultDirName={autopf}\Glyph Studio
PrivilegesRequired=lowest
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
LicenseFile=LICENSE
SetupIconFile=build\bundle\glyphstudio.ico

[Files]
Source: "dist\glyphstudio\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Glyph Studio"; Filename: "{app}\Glyph Studio.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.gstudio"; ValueType: string; ValueData: "GlyphStudio.Project"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\GlyphStudio.Project"; ValueType: string; ValueData: "Glyph Studio project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\GlyphStudio.Project\DefaultIcon"; ValueType: string; ValueData: "{app}\Glyph Studio.exe,0"
Root: HKA; Subkey: "Software\Classes\GlyphStudio.Project\shell\open\command"; ValueType: string; ValueData: """{app}\Glyph Studio.exe"" ""%1"""
