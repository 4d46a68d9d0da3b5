#include "clang/flag_table.h"

#include "c/read/build.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_FLAG = 256 };

static const char fast_math_macros[] = "__FAST_MATH__ __FINITE_MATH_ONLY__ __*_MATH__ "
                                       "__NO_MATH_ERRNO__ __NO_SIGNED_ZEROS__ __FLT_EVAL_METHOD* "
                                       "FLT_EVAL_METHOD __SSE*_MATH__";

/* The first rule that matches counts. `-fno-X` and `-mno-X` fall under the rule of `-fX` and `-mX`,
 * unless they have one of their own. */
static const FlagRule RULES[] = {
    {FLAG_TYPES,
     "-fsigned-char -funsigned-char -fshort-enums -fshort-wchar -fstrict-aliasing -fpack-struct "
     "-fpack-struct=[1248] -fpack-struct=16",
     NULL},
    {FLAG_LANGUAGE,
     "-ffreestanding -fhosted -fms-extensions -fgnu89-inline -fasm -fgnu-keywords -trigraphs "
     "-ftrigraphs -fdigraphs -fdollars-in-identifiers -fblocks -fdeclspec -undef -nostdinc "
     "-nostdlibinc -nobuiltininc -pthread -fpic -fPIC -fpie -fPIE -fexceptions -fmath-errno "
     "-fno-inline -finline",
     NULL},
    {FLAG_MACHINE,
     "-m32 -m64 -mx32 -mabi=* -mmcu=* -mbig-endian -mlittle-endian -EB -EL -mms-bitfields "
     "-malign-double -mlong-double-* -mdouble=* -mips[1-6]* -march=rv*",
     NULL},
    {FLAG_PROCESSOR,
     "-march=* -mcpu=* -mfpu=* -mfloat-abi=* -mthumb -marm -msoft-float -mhard-float -mcmse "
     "-munaligned-access -mstrict-align -mcmodel=* -mgeneral-regs-only -mmmx -m3dnow* -msse* "
     "-mssse3 -mavx* -mfma -mfma4 -mf16c -maes -mvaes -msha -mpclmul -mvpclmulqdq -mgfni -mbmi "
     "-mbmi2 -mlzcnt -mpopcnt -mabm -madx -mcrc -mcrc32 -mcx16 -mmovbe -mrdrnd -mrdseed -mrtm "
     "-mxsave* -mfxsr -msahf -m80387 -mx87 -maltivec -mvsx -mmicromips -mdsp -mdspr2 -msimd128 "
     "-mbranch-protection=*",
     NULL},

    {FLAG_MACROS, "-fstack-protector*", "__SSP*"},
    {FLAG_MACROS, "-fcf-protection*", "__CET__"},
    {FLAG_MACROS, "-mtune=*", "__tune_*"},
    {FLAG_MACROS, "-mthumb-interwork", "__THUMB_INTERWORK__"},
    {FLAG_MACROS, "-mprocessor=* -mdfp=*", "__PIC* __32* __dsPIC* __SAM* __ATSAM*"},
    {FLAG_MACROS,
     "-fno-fast-math -fno-finite-math-only -fno-unsafe-math-optimizations -ftrapping-math "
     "-fsigned-zeros -fno-associative-math -fno-reciprocal-math -ffp-contract=off -mfpmath=sse "
     "-fexcess-precision=standard -frounding-math -fsignaling-nans -fno-trapping-math",
     "__*_MATH__ __SUPPORT_SNAN__"},
    {FLAG_FLOATS,
     "-ffast-math -ffinite-math-only -funsafe-math-optimizations -fassociative-math "
     "-freciprocal-math -fno-signed-zeros -ffp-contract=* -ffp-model=* -ffp-eval-method=* "
     "-fexcess-precision=* -ffloat-store -fsingle-precision-constant -fcx-* -fapprox-func "
     "-fhonor-nans -fhonor-infinities -fdenormal-fp-math* -mfpmath=* -mpc[368][024] -mdaz-ftz "
     "-mrecip* -mfp16-format=* -mieee-fp -mfused-madd -mfp-ret-in-387",
     fast_math_macros},
    {FLAG_RUNS, "-ftrivial-auto-var-init=[zp]*", NULL},

    {FLAG_HARMLESS_PAIR,
     "-o --output -MF -MT -MQ -MJ -L -l -T -u -z -e -G -Xlinker -Xassembler -Xanalyzer --param "
     "-aux-info -dumpbase -dumpbase-ext -dumpdir --serialize-diagnostics -serialize-diagnostics "
     "-dependency-file -index-store-path -index-unit-output-path -main-file-name -framework",
     NULL},
    /* The driver, its output, messages and debug information. */
    {FLAG_HARMLESS,
     "-c -S -E -o* -- -v -w -pipe -M -M[MDGPV] -MMD -M[FTQJ]* -W* -pedantic* --pedantic* -g* -p "
     "-pg -Q* -R* -H -C -P -d[ADMNp] -save-temps* --save-temps* -time --param=* --coverage "
     "-coverage -no-canonical-prefixes -fcanonical-system-headers -fdiagnostics-* "
     "-fcolor-diagnostics -fansi-escape-codes -fcaret-diagnostics -fmessage-length=* "
     "-fmax-errors=* -ferror-limit=* -fshow-* -f*-backtrace-limit=* -ftrack-macro-expansion* "
     "-fsyntax-only -fpermissive -fanalyzer* -fdebug-* -fdump-* -fopt-info* -fstack-usage "
     "-fcallgraph-info* -fcyclomatic-complexity -fverbose-asm -ftime-* -frecord-* -fident "
     "-fvar-tracking* -feliminate-unused-* -fstandalone-debug -flimit-debug-info -femit-* "
     "-frandom-seed=* -fprofile-* -fcoverage-* -ftest-coverage -fpch-* -fworking-directory "
     "-f*integrated-as -f*integrated-cc1 -no-integrated-as -integrated-as -faddrsig -emit-llvm "
     "-finput-charset=[Uu][Tt][Ff]*8 -fexec-charset=[Uu][Tt][Ff]*8 -fspell-checking "
     "-fcrash-diagnostics* -ftrivial-auto-var-init=uninitialized -fmax-include-depth=* "
     "-fasynchronous-unwind-tables -funwind-tables -fdwarf2-cfi-asm -ffile-prefix-map=* "
     "-fmacro-prefix-map=*",
     NULL},
    /* Linking, and the options of C++. */
    {FLAG_HARMLESS,
     "-l* -L* -T* -s -r -shared* -static* -pie -no-pie -rdynamic -nostdlib -nostartfiles "
     "-nodefaultlibs -nolibc -fuse-ld=* -fuse-linker-plugin -rtlib=* --rtlib=* -stdlib=* "
     "-nostdinc++ -frtti -fthreadsafe-statics -fuse-cxa-atexit -specs=nano.specs "
     "-specs=nosys.specs -specs=rdimon.specs -specs=*picolibc.specs -specs=*/redhat-* "
     "-specs=/usr/share/dpkg/*",
     NULL},
    /* Optimisation, hardening and the form of the code. */
    {FLAG_HARMLESS,
     "-ffunction-sections -fdata-sections -fcommon -fbuiltin* -fvisibility* -fplt -flto* "
     "-ffat-lto-objects -fwhole-program -fsemantic-interposition -ftls-model=* "
     "-fomit-frame-pointer "
     "-finline-* -fearly-inlining -fpartial-inlining -findirect-inlining -fkeep-* -funroll-* "
     "-fpeel-loops -funswitch-loops -fsplit-* -floop-* -fgraphite* -ftree-* -fipa-* -fgcse* "
     "-fsched* -fselective-scheduling* -fmodulo-sched* -fira-* -flra-* -falign-* -freorder-* "
     "-ftoplevel-reorder -funit-at-a-time -fmerge-constants -fjump-tables -fbit-tests "
     "-foptimize-* -fexpensive-optimizations -fpeephole* -fdefer-pop -fcaller-saves -fcse-* "
     "-fcrossjumping -fif-conversion* -fivopts -fmove-loop-* -frename-registers -fweb -ftracer "
     "-fshrink-wrap* -fthread-jumps -fstrength-reduce -fforward-propagate -fdce -fdse "
     "-fguess-branch-probability -fprefetch-loop-arrays -fvect* -fslp-vectorize -fconserve-stack "
     "-fstack-reuse=* -fstack-check* -fstack-clash-protection -fzero-call-used-regs=* "
     "-fzero-initialized-in-bss -fzero-init-padding-bits=* -fpatchable-function-entry=* "
     "-fmin-function-alignment=* -fdelete-null-pointer-checks -fisolate-erroneous-paths-* "
     "-faggressive-loop-optimizations -fallow-store-data-races -fstrict-volatile-bitfields "
     "-fstrict-flex-arrays* -fno-finite-loops -fstrict-enums -freg-struct-return "
     "-fpcc-struct-return -ffixed-[arx][0-9]* -fsection-anchors -fprintf-return-value "
     "-fnon-call-exceptions -fdirect-access-external-data -fwrapv-pointer -fsanitize-* "
     "-fno-sanitize=* -fno-openmp -fno-plan9-extensions",
     NULL},
    {FLAG_HARMLESS,
     "-mlongcalls -mlong-calls -mtext-section-literals -mauto-litpools -mfix-* "
     "-mdisable-hardware-atomics -mrelax -mrelax-all -msave-restore -msmall-data-limit=* "
     "-mexplicit-relocs -mriscv-attribute -mdiv -mred-zone -momit-leaf-frame-pointer -mapcs* "
     "-msched-prolog -mslow-flash-data -mpure-code -mexecute-only -mword-relocations -mtp=* "
     "-msingle-pic-base -mpic-* -mpoke-function-name -mimplicit-it=* -moutline* -masm=* "
     "-mpreferred-stack-boundary=* -mincoming-stack-boundary=* -mstack-alignment=* "
     "-mstackrealign -mstack-protector-guard* -maccumulate-* -mskip-rax-setup -mregparm=* "
     "-mindirect-branch* -mfunction-return=* -mretpoline* -mharden-sls=* -mfentry -m*-mcount "
     "-mvzeroupper -mprefer-vector-width=* -mtls-* -mcall-prologues -mstrict-X -mabicalls -mgpopt "
     "-G[0-9]* -mhwmult=* -mmacos*-version-min=* -mthreads -mwindows -mconsole",
     NULL},
};

static const FlagRule *first_match(const char *flag) {
    for (size_t i = 0; i < sizeof RULES / sizeof *RULES; i++)
        if (patterns_match(RULES[i].flags, flag))
            return &RULES[i];
    return NULL;
}

const FlagRule *flag_rule(const char *flag) {
    static const FlagRule unknown = {FLAG_UNKNOWN, "", NULL};
    /* These look like harmless ones. */
    if (patterns_match("-Wl,*--wrap* -Wl,*--defsym* -gcc-* -load -openmp", flag))
        return &unknown;
    const FlagRule *rule = first_match(flag);
    if (!rule && patterns_match("-[fm]no-?*", flag) && strlen(flag) < LONGEST_FLAG) {
        char positive[LONGEST_FLAG];
        (void)snprintf(positive, sizeof positive, "-%c%s", flag[1], flag + strlen("-fno-"));
        rule = first_match(positive);
    }
    return rule ? rule : &unknown;
}
