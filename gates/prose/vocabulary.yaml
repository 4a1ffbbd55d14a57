# The words that the prose reader knows. A key gives one tag or several, and the
# longest phrase wins. Phrases are in lower case, with a space for a hyphen or a
# slash and with contractions spelled out; a plural finds its singular.
#
# A clause with a word that is not here is seldom taken as a statement, so
# adding to Plain lets more through, and adding to Doubt lets less.
version: 1
tags:
  # What a statement is about.
  Gpu: >-
    gpu, gpgpu, accelerator, graphics card, graphics hardware, graphics
    processor, hardware acceleration, video card, vendor specific, single vendor,
    one vendor, only one vendor, a single vendor, vendor locked, vendor exclusive,
    vendor only, one gpu vendor, a single gpu vendor, vendor lock in
  Gpu Nvidia: >-
    cuda, nvidia, warp, warp lang, nvidia only, cuda only, nvidia specific, cuda
    specific, cuda toolkit, cuda runtime
  CpuOnly: >-
    cpu only, cpus only, cpu alone, cpus alone, only on cpu, only on the cpu,
    only cpu, only the cpu, exclusively on cpu, exclusively on the cpu, entirely
    on the cpu, entirely on cpu, solely on cpu, solely on the cpu, cpu
    exclusively, cpus exclusively, gpu free, cuda free, nvidia free, gpu less,
    limited to cpu, restricted to cpu, restricted to the cpu, stay on the cpu,
    stay on cpu, remain on the cpu, remain on cpu
  NoGpu Not Gpu: no gpu, no nvidia, no accelerator, no discrete gpu
  NoGpu CpuOnly: without gpus, without any gpu, without accelerators
  OtherVendor: >-
    amd, rocm, hip, tpu, metal, apple, intel, opencl, sycl, vulkan, webgpu,
    oneapi, ascend, trainium, inferentia, fpga, npu, radeon, instinct, non nvidia,
    non cuda, vendor neutral, cross vendor, vendor agnostic, other vendor, every
    vendor, parity
  Jit: >-
    jit, just in time, nvrtc, jitted, on the fly compilation, dynamic code
    generation, dynamic compilation, dynamically generated code, jit compiler,
    just in time compiler, runtime compiler, run time compiler
  Jit Use: jit compile, jit compiling, jit compiled
  Build: >-
    compile, compiling, compilation, compiled, generate, generating, generated,
    generation, codegen, build, building, built, emit, emitting
  RunTime: >-
    runtime, run time, on the fly, first use, first call, first run, import time,
    at import, startup, start up, load time, while running, after deployment,
    after installation, dynamically, execution time
  Compiler: compiler, toolchain, compiler toolchain
  Native: >-
    compiled dependency, compiled package, compiled extension, compiled module,
    compiled library, compiled component, compiled third party, compiled wheel,
    compiled code, compiled one, compiled or, native dependency, native package,
    native extension, native module, native library, native code, native
    component, native binary, native wheel, native or, binary dependency, binary
    wheel, binary extension, binary package, c extension, c++ extension,
    extension module, non python dependency, platform specific wheel, shared
    library
  Cache: >-
    writable cache, writeable cache, kernel cache, disk cache, compilation cache,
    compile cache, jit cache, cache directory, cache file, writable directory,
    writable storage, writable disk, writable path, writable location, writable
    volume, writable filesystem, writable file system, writable scratch
  Cache Use: >-
    write to disk, write to the disk, write anything to disk, write files to
    disk, write to the filesystem, write to the file system, writing to disk,
    writing to the filesystem, written to disk, written to the filesystem, disk
    write, filesystem write, write a cache, write cache, cache anything on disk,
    cached on disk, cached to disk, caching to disk, write any file
  Pure: >-
    pure python, python only, standard library only, only the standard library,
    only on the standard library, stdlib only, dependency free, zero dependency
  Prebuilt: >-
    ahead of time, aot, prebuilt, pre built, precompiled, pre compiled, in advance
  ThirdParty Dependency: >-
    third party package, third party dependency, third party library, third party
    code, external dependency, external package, external library
  Dependency: dependency, dep, package, library, wheel, requirements
  Path: >-
    backend, back end, path, code, kernel, implementation, acceleration,
    accelerated, support, contribution, feature, port, offload, offloading,
    execution, optimisation, optimization, variant, speedup, module, extension
  Optional: >-
    optional, optionally, opt in, extra, soft dependency, soft import, behind a
    flag, behind a feature flag, feature flag, off by default, disabled by
    default, add on, plugin

  # Where it holds.
  Production: >-
    production, prod, deployment, deployed, deploy, deploying, fleet, appliance,
    shipped, every site, customer site, data centre, data center, datacenter,
    target hardware, target platform, in the field, runtime image, runtime
    environment
  # Some part of the project, or something other than the product.
  Part: >-
    test, tested, testing, ci, continuous integration, runner, doc, documentation,
    docstring, example, tutorial, notebook, benchmark, benchmarking, demo, sample,
    lint, linter, linting, dev, development, laptop, workstation, staging,
    sandbox, debug, debugging, hook, script, tooling, website, blog, windows,
    macos, mac, wasm, webassembly, pyodide, browser, android, ios, mobile, tier,
    plan tier, edition, trial, subpackage, submodule, subsystem, subdirectory,
    folder, this directory, this file, this module, this function, login node,
    head node, thread, callback, handler, worker, loader, cli, gui, experiment,
    experimental, prototype, research, contrib, workshop, course, assignment,
    homework, exercise, student, nightly, lite, slim, legacy, lts, release branch,
    maintenance branch, stable branch, git, commit, committed, checked in, some,
    most, several, certain, many, one of, few
  # What every user gets, which leaves room for an optional backend.
  Base: >-
    core, base, default, minimal, fallback, fall back, falls back, falling back,
    hard dependency, required dependency, mandatory dependency, plain install,
    standard install, basic install, top level
  Need: >-
    require, required, requiring, need, needed, necessary, assume, assumed, rely,
    relying, mandatory, prerequisite, gpu only, depend on a gpu, without
  Elsewhere: >-
    unlike, whereas, their, theirs, competitor, competing, rival, upstream,
    downstream, unrelated, inspired, fork, sister, sibling, predecessor, other
    project, other library, other package, other tool, other team, another,
    related project, related work, similar project, comparison, compared, prior
    art, elsewhere, separate repository, separate project, out of tree, your own,
    see also

  # What it says.
  Not: not, no, never, neither, none, nothing, nobody, no one, nowhere, under no circumstances
  Only: only, exclusively, solely
  "Yes": yes, sure, absolutely, of course, certainly, gladly
  Ban: >-
    forbidden, prohibited, banned, disallowed, rejected, refused, declined, ruled
    out, off limits, off the table, unacceptable, barred, vetoed, out of the
    question, not an option, no go, turned down, are closed, be closed, is closed,
    get closed, unwelcome, excluded, outlawed, non starter, deal breaker
  Ban Verb: >-
    forbid, prohibit, ban, disallow, reject, refuse, decline, rule out, rules
    out, bar, preclude, turn down, decided against
  SoftBan: out of scope, non goal, unsupported
  Allow: >-
    allowed, permitted, welcome, welcomed, accepted, acceptable, approved, fine,
    ok, okay, authorised, authorized, permissible, cleared, in scope, tolerated,
    signed off, green light, go ahead, permission, fair game, encouraged
  Allow Verb: >-
    accept, approve, authorise, authorize, tolerate, feel free, are free, is free,
    no objection, not object, no problem with, happy to, happy with, happy for,
    glad to, open to, agreed to, agree to, we allow, we permit, we welcome
  Enable Verb: allow, permit
  Must Verb: >-
    must, shall, has to, have to, is required to, are required to, is to, are to,
    will always, will remain, will stay, will never, guarantee, mandate,
    committed to, promise
  Not Must Verb: will never, shall never
  May Verb: may
  Can Verb: can
  Will Verb: will
  Verb: is, are, am, do, does, stay, remain, get
  Adopt: >-
    add, added, adding, introduce, introduced, introducing, adopt, adopted, merge,
    merged, contribute, submit, take, take on, bring in, pull in, implement, gain,
    grow, land, send
  Use: >-
    use, used, using, depend, depending, contain, containing, include, link,
    linked, call, invoke, invoked, perform, performed, trigger, execute, executed,
    target, targeting, touch, bundle, ship, shipping, write, create, deploy,
    deployed, happen, occur, take place, involve
  Have: >-
    install, installed, installing, supported, support, run, running, load, loaded,
    import, imported, present, provide, provided, exist, offer, fitted, equipped
  Have Verb: has, have, runs, ships, uses, targets, depends, contains

  # How firmly.
  Final: >-
    by design, deliberate, deliberately, on purpose, intentional, intentionally,
    permanent, permanently, final, strictly, strict, non negotiable, not
    negotiable, frozen, for good, forever, ever, never will, always will, will
    always, will remain, will stay, will not change, not going to change, not up
    for, contractual, contractually, by contract, settled, binding, firm, for the
    lifetime, for the life, none will, hard, by law, guaranteed, mandated
  Rule Final: >-
    policy, rule, requirement, constraint, guarantee, decision, restriction,
    principle, mandate, commitment, invariant
  Even: >-
    of any kind, in any form, no exception, without exception, or otherwise,
    optional or not, optional or otherwise, required or optional, optional or
    required, mandatory or optional, optional or mandatory, extras included, ones
    included, dependencies included, backends included, and all extras, and
    extras, and its extras, and every extra, or any extra, or extras, or in
    extras, or in any extra, or in an extra, or as an extra, extras too, extras as
    well, extras alike, whatsoever, under any circumstances, anywhere, at all,
    outright, unconditionally
  Even Aside: >-
    even, not even, whether or not, regardless, no matter, not as, be it, whether
    required, whether optional, whether it is, whether they are, whether as,
    without review, without discussion, without further
  # Words that explain or illustrate. A Plain one emphasises if Optional follows.
  Aside Plain: including, and that includes, whether, this includes, that includes
  Aside: >-
    such as, like, e g, i e, for example, for instance, due to, owing to, because
    of, in order to, to keep, to comply, to protect, per, as per, along with,
    together with
  Aside Verb: because, since, which, so that, as it, as they, as we, as our
  Condition: >-
    if, when, whenever, while, where, provided that, provided it, provided they,
    provided the, provided you, providing, as long as, so long as, on condition,
    on the condition, on these terms, under these conditions, under the following,
    subject to, unless

  # What keeps a sentence from being a plain, present statement.
  Doubt: >-
    would, could, might, should, ought, maybe, perhaps, probably, possibly, likely,
    unlikely, generally, usually, normally, typically, mostly, often, sometimes,
    rarely, ideally, prefer, preferred, preferably, try, avoid, discourage,
    discouraged, recommend, recommended, suggest, hope, wish, want, consider,
    considering, considered, think, believe, seem, apparently, say, said, claim,
    heard, told, ask, asked, wonder, currently, current, for now, right now, at
    present, presently, at the moment, at this time, today, yet, so far, until,
    was, were, had, did, used to, once, formerly, previously, originally,
    initially, ago, last year, earlier, old, future, later, soon, eventually,
    someday, some day, one day, next, plan, planned, planning, intend, aim, to do,
    todo, wishlist, idea, except, apart from, other than, outside, approval,
    discussion, discuss, discussed, case by case, pending, in principle, in
    theory, error, warning message, message, question, this release, this version,
    this quarter, this year, starting, new, more, further, additional
  # The same, for every sentence of the section.
  Retract: >-
    no longer, any more, anymore, lifted, dropped, repealed, revoked, rescinded,
    withdrawn, relaxed, superseded, obsolete, outdated, out of date, deprecated,
    expired, historical, history, changelog, release notes, roadmap, draft,
    proposal, proposed, propose, rfc, tbd, undecided, not decided, not been
    decided, under review, under discussion, under consideration, revisit,
    revisited, reconsider, temporary, temporarily, for the time being, may change,
    might change, will change, could change, exception, exempt, exemption, waiver,
    waived, applies only, only applies, apply only, only apply, does not apply,
    opinion, personally, myth, misconception, rumour, rumor, untrue, false, not
    true, incorrect, wrong, mistake, suppose, imagine, hypothetical, template,
    placeholder, alternatives, options considered, considered options, option a,
    option b, option 1, option 2, open question, troubleshooting, not binding, non
    binding, not enforced, guideline only

  # Grammar, and words that narrow nothing.
  And: and, but, so, however, therefore, hence, although, though
  Actor: >-
    you, contributor, anyone, developer, maintainer, pull request, pr, patch,
    team, author, engineer, change
  We: we, i
  This: this, that, it, these, they, those, them
  Plain: >-
    a, an, the, any, all, every, each, either, both, or, nor, of, in, into, on,
    onto, to, for, by, with, as, at, from, under, within, inside, across,
    throughout, alongside, next to, beside, behind, via, through, be, been, being,
    our, us, its, my, your, there, here, one, such, other, also, too, hereby,
    explicitly, expressly, officially, formally, entirely, completely, fully,
    totally, perfectly, very, simply, always, still, please, now, thus, itself,
    following, below, above, thing, item, anything, everything, whatever, kind,
    form, sort, type, way, based, specific, dependent, enabled, capable, powered,
    tied, locked, work, working, fast, faster, usage, compute, computing,
    computation, processing, project, product, software, codebase, code base,
    repository, repo, tree, source, application, app, service, system, program,
    platform, stack, framework, engine, solver, simulator, pipeline, tool, release,
    distribution, hardware, device, card, chip, driver, machine, server, host,
    node, cluster, container, image, environment, infrastructure, site, instance,
    unit, workload, process, customer, client, user, company, organisation,
    organization, security, compliance, legal, procurement, management, contract,
    licence, license, regulator, certification, audit, audited, vendored, vendor,
    proprietary, committee, council, board, steering, architecture, owner, lead,
    design, status, note, important, binary, machine code, native, python, c, c++,
    rust, cython, fortran, numba, triton, cupy, llvm, disk, file, filesystem, file
    system, directory, cache, writable, read only, transitive, direct, directly,
    indirectly, install time, during, time, part, named, cpu, x86, arm, come,
    bring, main, going, able, matter
