# Writes the manual page `page` from the help of `program`, so that the two never differ.
set(text ".TH TANDEM 1 \"\" \"Tandem ${version}\"
.SH NAME
tandem \\- path tracer for OpenCL devices and CPUs
.SH SYNOPSIS
.B tandem render
.I scene
.B \\-o
.I image
.br
.B tandem view
.I scene
")
foreach(command "" render view merge submit convert info devices doctor cache serve)
  execute_process(COMMAND "${program}" ${command} --help OUTPUT_VARIABLE help
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "-" "\\-" help "${help}")
  string(REPLACE "\n" "\n\\&" help "${help}")
  string(TOUPPER "tandem ${command}" title)
  string(APPEND text ".SH ${title}\n.nf\n${help}\n.fi\n")
endforeach()
string(APPEND text ".SH ENVIRONMENT
.TP
.B TANDEM_CACHE_DIR
Where OpenCL programs are cached.
.TP
.B TANDEM_OIDN
Where Open Image Denoise 2 is installed.
.TP
.B OCIO
An OpenColorIO configuration.
.SH EXIT STATUS
0 on success, 1 on a failure, 2 for a bad command line, and 128 and the signal's number if interrupted.
.SH SEE ALSO
The manual is in share/doc/tandem/docs.
")
file(WRITE "${page}" "${text}")
file(ARCHIVE_CREATE OUTPUT "${page}.gz" PATHS "${page}" FORMAT raw COMPRESSION GZip)
