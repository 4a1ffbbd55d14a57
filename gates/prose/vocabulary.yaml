# The words that the prose reader knows. A key gives one tag or several, and the
# longest phrase wins. Phrases are in lower case, with a space for a hyphen or a
# slash and with contractions spelled out; a plural finds its singular.
# A past tense or participle takes its verb's tags of doubt and of action.
#
# A clause with a word that is not here is seldom taken as a statement, so
# adding to Plain lets more through, and adding to Doubt lets less.
version: 1
tags:
  # What a statement is about.
  Gpu: >-
    a particular vendor, a single gpu vendor, a single hardware vendor, a single
    vendor, a specific vendor, accelerator, any one vendor, anything but the
    cpu, anything other than the cpu, coprocessor, gpgpu, gpu, graphics
    acceleration, graphics card, graphics chip, graphics hardware, graphics
    processing unit, graphics processor, hardware acceleration, one gpu vendor,
    one hardware vendor, one manufacturer, one particular vendor, one vendor,
    only one vendor, other vendor specific, single vendor, vendor exclusive,
    vendor lock in, vendor locked, vendor only, vendor specific, video card
  Gpu Nvidia: >-
    a100, cuda, cuda exclusive, cuda only, cuda runtime, cuda specific, cuda
    toolkit, dgx, geforce, h100, h200, jetson, nvidia, nvidia exclusive, nvidia
    only, nvidia specific, rtx, v100
  Gpu Nvidia Dependency: cublas, cudnn, cupy, optix, warp, warp lang
  CpuOnly: >-
    confined to the cpu, cpu alone, cpu and nothing else, cpu exclusively, cpu
    only, cpus alone, cpus and nothing else, cpus and only on cpus, cpus
    exclusively, cpus only, cuda free, entirely on cpu, entirely on the cpu,
    exclusively cpu, exclusively on cpu, exclusively on the cpu, gpu free, gpu
    less, limited to cpu, nothing but cpu, nvidia free, only cpu, only on cpu,
    only on the cpu, only the cpu, purely on cpu, purely on the cpu, remain on
    cpu, remain on the cpu, restricted to cpu, restricted to the cpu, solely on
    cpu, solely on the cpu, stay on cpu, stay on the cpu, strictly on the cpu
  NoGpu Not Gpu: no accelerator, no discrete gpu, no gpu, no nvidia
  NoGpu CpuOnly: without accelerators, without any gpu, without gpus
  OtherVendor: >-
    across vendors, all vendors, amd, apple, ascend, cross vendor, every vendor,
    fpga, gpu vendor, hip, inferentia, instinct, intel, metal, non cuda, non
    nvidia, npu, oneapi, opencl, other vendor, parity, radeon, rocm, sycl, tpu,
    trainium, vendor agnostic, vendor neutral, vulkan, webgpu
  Jit: >-
    dynamic code generation, dynamic compilation, dynamically generated code,
    executable memory, executable page, jit, jit compiler, jit engine, jitted,
    just in time, just in time compiler, nvrtc, on the fly compilation, run time
    compiler, run time generated, runtime compiler, runtime generated, self
    modifying code
  Jit Use: jit compile, jit compiled, jit compiling, just in time compiled
  Jit Use Production: >-
    compilation in production, compile in production, compiled in production,
    compiled on production, compiled on the production
  Build: >-
    build, building, built, codegen, compilation, compile, compiled, compiling,
    emit, emitting, generate, generated, generating, generation
  RunTime: >-
    after deployment, after install, after installation, after it is installed,
    after release, after shipping, after the package is installed, at import,
    during execution, during operation, dynamically, execution time, first call,
    first launch, first run, first use, import time, load time, on demand, on
    import, on the customer machine, on the device, on the fly, on the target,
    on the user machine, once deployed, once installed, run time, runtime, start
    up, startup, while it is running, while it runs, while running, while the
    application is running, while the process is running, while the program is
    running, while the service is running
  Compiler: compiler, compiler toolchain, toolchain
  Native: >-
    binary artefact, binary artifact, binary blob, binary component, binary
    dependency, binary extension, binary module, binary package, binary wheel, c
    code, c extension, c++ extension, compiled artefact, compiled artifact,
    compiled binary, compiled code, compiled component, compiled dependency,
    compiled extension, compiled library, compiled module, compiled one,
    compiled or, compiled package, compiled part, compiled third party, compiled
    wheel, cython extension, extension module, native binary, native code,
    native component, native dependency, native extension, native library,
    native module, native or, native package, native wheel, non pure, non python
    code, non python dependency, platform specific wheel, platform wheel, rust
    extension, shared library
  Cache: >-
    cache dir, cache directory, cache file, cache folder, compilation cache,
    compile cache, disk cache, jit cache, kernel cache, persistent cache,
    writable area, writable cache, writable directory, writable disk, writable
    file system, writable filesystem, writable location, writable mount,
    writable path, writable scratch, writable space, writable storage, writable
    volume, writeable cache
  Write: >-
    cached, caching, persist, persisted, persisting, save, saved, stored,
    storing, writable, write, writeable, writing, written
  Store: cache, disk, file system, filesystem, storage
  Pure: >-
    100 pure python, dependency free, only on the standard library, only the
    standard library, pure python, python only, standard library only, stdlib
    only, zero dependency
  Prebuilt: >-
    ahead of time, aot, in advance, pre built, pre compiled, prebuilt,
    precompiled
  ThirdParty Dependency: >-
    external dependency, external library, external package, third party code,
    third party dependency, third party library, third party package
  Dependency: dep, dependency, library, package, requirements, wheel
  Path: >-
    accelerate, accelerated, acceleration, back end, backend, capability, code,
    contribution, execution, extension, fast path, feature, functionality,
    implementation, integration, kernel, module, offload, offloaded, offloading,
    optimisation, optimization, path, port, routine, speedup, support, variant
  Optional: >-
    add on, as an option, behind a feature flag, behind a flag, behind a switch,
    behind an option, build flag, build option, disabled by default, extra,
    extras group, feature flag, feature gate, gated, lazily, lazy, off by
    default, opt in, opt into, opt out, opted in, optional, optionally, opts in,
    plugin, soft dependency, soft import, switched off, turned off

  # Where it holds.
  Production: >-
    air gapped, appliance, customer hardware, customer machine, customer site,
    data center, data centre, datacenter, deploy, deployed, deploying,
    deployment, deployment target, enclave, every site, file system is read
    only, filesystem is read only, fleet, in operation, in the field, live
    system, on prem, on premises, prod, production, production environment,
    production image, production runtime, production sandbox, production worker,
    read only file system, read only filesystem, read only root filesystem,
    runtime container, runtime environment, runtime image, runtime sandbox,
    shipped, target device, target hardware, target machine, target platform,
    target system
  # Some part of the project, or something other than the product.
  Part: >-
    android, api, assignment, benchmark, benchmarking, blog, browser, build
    agent, build farm, build host, build machine, build server, callback,
    certain, checked in, ci, cli, client side, commit, committed, competition,
    contest, continuous integration, contrib, course, cpu backend, cpu build,
    cpu image, cpu module, cpu package, cpu wheel, debug, debugging, demo, dev,
    development, doc, docstring, documentation, edition, evaluation, example,
    exercise, experiment, experimental, few, folder, front end, frontend, git,
    grading, gui, handler, head node, header, homework, hook, host code,
    installer, ios, laptop, legacy, lint, linter, linting, lite, loader, login
    node, lts, mac, macos, maintenance branch, many, mobile, mode, most,
    nightly, notebook, one of, plan tier, profile, prototype, pyodide, python
    code, python layer, release branch, research, runner, sample, sandbox,
    script, setup py, several, slim, some, stable branch, staging, student,
    subdirectory, submission, submodule, subpackage, subsystem, test, tested,
    testing, this chapter, this directory, this file, this function, this guide,
    this module, this page, this patch, this pr, this pull request, this
    section, thread, tier, tooling, trial, tutorial, wasm, webassembly, website,
    windows, worker, workshop, workstation
  # What every user gets, which leaves room for an optional backend.
  Base: >-
    base, basic install, core, cpu code, cpu implementation, cpu path, cpu
    version, default, existing code, existing implementation, existing path,
    fall back, fallback, falling back, falls back, hard dependency, mandatory
    dependency, minimal, plain install, reference implementation, required
    dependency, standard install, top level
  Need: >-
    assume, assumed, depend on a gpu, gpu only, mandatory, necessary, need,
    needed, prerequisite, rely, relying, require, required, requiring
  Need Without: free from, free of, without
  # Only as the subject.
  Elsewhere Plain: >-
    amazon, conda forge, debian, google, jax, microsoft, numba, numpy, pytorch,
    scipy, tensorflow, triton
  Elsewhere: >-
    a different library, a different project, according to, alternative library,
    another, borrowed, by contrast, colleague, compared, comparison, competing,
    competitor, copied from, different approach, different policy, different
    position, different stance, different view, differently, downstream,
    elsewhere, excerpt, fork, friends at, in contrast, inspired, neighboring
    project, neighbouring project, other company, other framework, other group,
    other library, other organisation, other organization, other package, other
    people, other project, other team, other tool, out of tree, partner,
    predecessor, prior art, quote, quoted, quoting, related project, related
    work, rival, see also, separate project, separate repository, sibling,
    similar library, similar project, similar tool, sister, taken from, the
    opposite, their docs, their documentation, their maintainer, their policy,
    their readme, their rule, theirs, unlike, unrelated, upstream, we do not
    share, whereas, your administrator, your cluster, your company, your
    employer, your environment, your institution, your organisation, your
    organization, your own, your platform, your policy, your site, your system

  # What it says.
  Not: >-
    neither, never, no, no one, nobody, none, not, nothing, nowhere, under no
    circumstances
  Only: exclusively, only, solely
  "Yes": >-
    absolutely, by all means, certainly, definitely, gladly, happily, of course,
    sure, yes
  Ban: >-
    are closed, banned, barred, be closed, be reverted, contrary to policy, deal
    breaker, declined, denied, disallowed, disqualified, excluded, forbidden,
    get closed, has no place, have no place, is closed, no go, no place for, no
    room for, non starter, not an option, not on the table, not tolerated, not
    wanted, off limits, off the table, out of the question, outlawed,
    prohibited, proscribed, refused, rejected, ruled out, sent back, turned
    down, unacceptable, unwelcome, vetoed
  Ban Verb: >-
    ban, bar, chosen not to, decided against, decided not to, decline, deny,
    disallow, exclude, forbid, outlaw, preclude, prohibit, refuse, reject, rule
    out, rules out, say no to, turn away, turn down, veto, violate
  SoftBan: >-
    beyond the scope, do not want, does not want, impossible, non goal, off the
    roadmap, out of scope, outside the scope, unavailable, unsupported
  Allow: >-
    acceptable, accepted, agreed, all right, allowed, alright, approved,
    authorised, authorized, blessing, cleared, encouraged, endorsed, fair game,
    fine, go ahead, good to go, green light, green lit, greenlit, in scope,
    invited, legitimate, no problem, not a problem, not an issue, ok, okay,
    permissible, permission, permitted, sanctioned, signed off, tolerated,
    welcome, welcomed
  Allow Verb: >-
    accept, agree that, agree to, agreed that, agreed to, approve, are free,
    authorise, authorize, can be merged, comfortable with, consent to, decided
    to accept, decided to allow, decided to permit, do not mind, does not mind,
    encourage, endorse, feel free, glad to, gladly merge, gladly take, happily
    merge, happily take, happy for, happy to, happy with, invite, is free, may
    be contributed, may be merged, may be submitted, no objection, no problem
    with, not object, okayed, open to, support adding, tolerate, we allow, we
    permit, we welcome, willing to
  Enable Verb: allow, permit
  Must Verb: >-
    are bound to, are obliged to, are required to, are to, committed to,
    contract requires, guarantee, has to, has to keep, have to, have to keep, is
    and always will be, is and will always be, is and will remain, is bound to,
    is obliged to, is required to, is to, mandate, must, must continue to, must
    keep, need to, needs to, pledge, policy requires, promise, regulations
    require, rules require, shall, we require, will always, will never, will
    only ever, will remain, will stay
  Not Must Verb: >-
    not and never will, not and will never, not and will not, not now and not
    ever, shall never, will never
  May Verb: may
  Can Verb: can
  Will Verb: will
  Verb: do, does, get, remain, stay
  Verb Be: am, are, is
  Be: be, been, being
  Occur: appear, enter, execute, exist, happen, occur, run, take place
  Adopt: >-
    accepting, acquire, add, added, adding, adopt, adopted, bring in, bringing
    in, brought in, buy, buying, carry, contribute, contributed, contributing,
    gain, grow, implement, implemented, implementing, introduce, introduced,
    introduces, introducing, land, landed, maintain, merge, merged, merging,
    open a pr, open a pull request, procure, procured, propose, pull in, pulled
    in, pulling in, purchase, purchased, send, submit, submitted, take, take on,
    taken, taking
  Use: >-
    bundle, bundled, bundling, cached, caching, call, calling, contain,
    containing, create, created, creating, depend, depending, deploy, deployed,
    embed, employ, employed, execute, executed, executing, happen, have any,
    have anything, include, included, invoke, invoked, invoking, involve,
    launch, launching, leverage, link, linked, linking, made use, make use,
    making use, need or use, occur, perform, performed, persist, persisted,
    produce, produced, relied, require or use, ship, shipping, spawn, stored,
    take place, target, targeting, touch, trigger, use, use or require, used,
    using, utilise, utilize, write, writing, written
  Have: >-
    available, equipped, exist, fitted, import, imported, install, installable,
    installed, installing, load, loaded, made available, mounted, offer,
    operate, operating, operation, present, provide, provided, run, running,
    support, supported, usable, work, working
  Have Verb: contains, depends, has, have, runs, ships, targets, uses

  # How firmly.
  Final: >-
    absolute, always will, binding, by choice, by contract, by decision, by
    design, by law, can not be changed, can not change, checked by ci, checked
    in ci, ci checks, ci enforces, contractual, contractually, deliberate,
    deliberately, enforced, enforced by ci, enforced in ci, ever, ever will,
    final, firm, fixed, for all time, for good, for the life, for the life of,
    for the lifetime, forever, frozen, full stop, guaranteed, hard, here to
    stay, indefinitely, intentional, intentionally, mandated, never will, no
    exception, non negotiable, none will, not expected to change, not going to
    change, not negotiable, not subject to change, not up for, not up for
    debate, not up for discussion, now and always, now and in the future, now or
    ever, now or in the future, now or later, on principle, on purpose, once and
    for all, permanent, permanently, remain so, remain that way, settled, stay
    so, stay that way, strict, strictly, under any circumstances, will always,
    will not be reconsidered, will not be revisited, will not change, will
    remain, will stay, without exception
  Rule Final: >-
    charter, commitment, constraint, decision, guarantee, invariant, mandate,
    policy, principle, regulation, requirement, restriction, rule
  Even: >-
    and all extras, and all its extras, and all of its extras, and any extra,
    and every extra, and extras, and its extras, anywhere, at all, backends
    included, dependencies included, enabled or not, extras alike, extras as
    well, extras included, extras too, for any purpose, for any reason, full
    stop, in any capacity, in any form, in any part, in any shape or form, in
    any way, mandatory or optional, no exception, nor as an extra, nor as
    extras, nor in an extra, nor optionally, of any kind, of any sort, on any
    terms, ones included, opt in ones included, opt in or not, opt in or
    otherwise, optional ones as well, optional ones either, optional ones too,
    optional or mandatory, optional or not, optional or otherwise, optional or
    required, or any extra, or as an extra, or behind a flag, or extras, or in
    an extra, or in any extra, or in extras, or optionally, or otherwise,
    outright, required or optional, unconditionally, under any circumstances,
    whatsoever, without exception
  Even Aside: >-
    be it, even, however optional, irrespective, no matter, not as, not behind,
    not even, regardless, whether as, whether it is, whether optional, whether
    or not, whether required, whether they are, without discussion, without
    further, without review
  # Words that explain or illustrate. A Plain one emphasises if Optional follows.
  Aside Plain: >-
    and that includes, applies equally to, applies to, covers, extends to, goes
    for, holds for, including, that includes, this includes, whether
  Aside: >-
    along with, as per, as required by, because of, due to, e g, for example,
    for instance, for the sake of, i e, in line with, in order to, like, owing
    to, per, such as, to avoid, to comply, to ensure, to meet, to preserve, to
    prevent, to protect, to satisfy, together with
  Aside Verb: as it, as our, as they, as we, because, since, so that, which
  Condition Elsewhere: if you are looking for, if you need a
  Condition: >-
    as long as, if, on condition, on the condition, on these terms, provided it,
    provided that, provided the, provided they, provided you, providing, so long
    as, subject to, under the following, under these conditions, unless, when,
    whenever, where, while

  # What keeps a sentence from being a plain, present statement.
  Doubt: >-
    agenda, ago, aim, allegedly, anticipate, apart from, apparently, approval,
    argue, ask, asked, assume that, at present, at some point, at the moment, at
    this time, avoid, believe, by and large, case by case, claim, consider,
    considered, considering, current, currently, debated, debating, demand for,
    did, disagree, disagreement, discourage, discouraged, discuss, discussed,
    discussion, down the line, down the road, earlier, enough demand, enough
    interest, error, eventually, example of, except, expect, fictional, for now,
    for the foreseeable, for the moment, foreseeable, formerly, funding, future,
    generally, goal, had, heard, hesitant, hope, idea, ideally, if possible,
    imaginary, in general, in principle, in theory, initially, intend, largely,
    last year, later, likely, mainly, may not be able, maybe, mention, message,
    mostly, next, normally, not sure, often, old, once, one day, originally,
    other than, pending, perhaps, plan, planned, planning, possibly, prefer,
    preferably, preferred, presently, pretend, previously, probably,
    provisional, provisionally, question, rarely, recommend, recommended,
    reluctant, remains to be seen, reportedly, request for, requested, right
    now, rumoured, said, say, sceptical, seem, skeptical, so far, some day,
    somebody, someday, someone, sometimes, soon, suggest, tentative,
    tentatively, think, this quarter, this release, this version, this year,
    time permits, today, todo, told, try, typically, unclear, undetermined,
    unlikely, unsure, until, used to, usually, volunteer, want, warning message,
    was, were, when possible, where possible, wish, wish list, wishlist, wonder,
    wrote, yet
  Doubt Would: could, might, would
  Would: ought, should
  # The same, for every sentence of the section.
  Retract: >-
    abandoned, alternatives, any more, anymore, applies only, apply only,
    archived, changelog, considered options, could change, deprecated, does not
    apply, does not bind us, draft, dropped, exception, exempt, exemption,
    expired, false, for the time being, guideline only, has been removed, has
    ended, historical, history, hypothetical, imagine, incorrect, is gone,
    lifted, may change, might change, misconception, mistake, myth, no longer,
    no such, non binding, not been decided, not binding, not decided, not
    enforced, not our policy, not ours, not true, obsolete, only applies, only
    apply, open question, opinion, option 1, option 2, option a, option b,
    options considered, out of date, outdated, overturned, personally,
    placeholder, proposal, proposed, reconsider, relaxed, release notes,
    repealed, replaced by, rescinded, retired, reversed, revisit, revisited,
    revoked, rfc, roadmap, rumor, rumour, scrapped, superseded, suppose, tbd,
    template, temporarily, temporary, troubleshooting, undecided, under
    consideration, under discussion, under review, untrue, waived, waiver, was
    removed, will change, withdrawn, withdrew, wrong

  # Grammar, and words that narrow nothing.
  And: although, and, but, hence, however, so, therefore, though
  Actor: >-
    anyone, author, change, contributor, developer, engineer, maintainer, patch,
    pr, pull request, team, you
  We: i, we
  This: it, that, them, these, they, this, those
  Plain Our: my, our
  Plain The: the
  Plain By: by
  Plain To: to
  Plain: >-
    a, able, above, accelerating, account, across, actually, additional,
    agreement, algorithm, alike, all, alongside, also, always, an, any,
    anything, app, application, approach, architecture, arm, artefact, artifact,
    as, as well, at, audit, audited, auditor, automatically, backed, based,
    baseline, behind, below, beside, binary, board, both, bound, box, bring,
    business, c, c++, calculation, capable, card, categorically, certification,
    chip, client, cloud, cluster, code base, codebase, come, committee,
    commodity, company, completely, compliance, component, computation, compute,
    computer, computing, conda, container, contract, control, controller,
    corporate, council, cpu, customer, cython, daemon, decide, decided,
    dedicated, department, dependent, design, device, direct, directly,
    directory, discrete, distribution, driven, driver, during, each, edge,
    either, element, embedded, enabled, end user, engine, engineering, entire,
    entirely, environment, equally, equipment, estate, every, everyone,
    everything, exclusive, executable, existing, explicitly, export, expressly,
    extent, facility, fast, faster, file, firmly, firmware, flatly, following,
    for, for reference, for the record, for your information, form, formally,
    fortran, framework, from, fully, funder, further, fyi, general purpose,
    generic, give, going, governance, group, hardening, hardware, heads up,
    here, hereby, high performance, host, hosting, hot, hot spot, image,
    immediately, important, in, indeed, indirectly, infrastructure, inside,
    install time, installation, instance, internal, into, it department, item,
    its, itself, job, just, just so you know, kind, law, lead, leadership,
    legal, licence, license, likewise, live, living, llvm, locked, logic,
    machine, machine code, made, main, maintained, make, management, matter, me,
    means, mechanism, meeting, named, native, naturally, new, next to, node,
    nor, note, now, numerical, object code, of, office, officer, officially, on,
    one, onto, operator, ops, or, ordinary, organisation, organization,
    oriented, other, ours, own, owner, part, people, perfectly, performance,
    piece, pip, pipeline, plain, platform, plus, pod, powered, process,
    processing, processor, procurement, product, program, project, proprietary,
    provider, purpose, put, pypi, python, rack, read only, really, regular,
    regulation, regulator, regulatory, related, release, repo, repository,
    review, reviewed, reviewer, run fine, running fine, runs fine, runtime
    check, rust, safety, scope, sdk, secure, security, server, service, shape,
    signed, silicon, simple, simply, simulation, simulator, sit, site, software,
    solution, solver, sort, source, special, specialised, specialized, specific,
    speed, speed up, sponsor, stack, staff, standard, status, steering, still,
    straight, such, suite, supplier, system, task, technical, technique,
    technology, terms, their, there, thing, through, throughout, thus, tie,
    tied, time, to be clear, too, tool, toolkit, totally, transitive, tree,
    trusted, type, unchanged, under, unit, us, usage, user, utility, validated,
    vendor, vendored, very, via, virtual machine, vm, voted, warmly, way, well,
    what, whatever, who, whole, whose, with, within, work fine, working fine,
    workload, works fine, x86, you should know, you should know about, your
