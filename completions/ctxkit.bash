_ctxkit() {
    local i cur prev opts cmd
    COMPREPLY=()
    if [[ "${BASH_VERSINFO[0]}" -ge 4 ]]; then
        cur="$2"
    else
        cur="${COMP_WORDS[COMP_CWORD]}"
    fi
    prev="$3"
    cmd=""
    opts=""

    for i in "${COMP_WORDS[@]:0:COMP_CWORD}"
    do
        case "${cmd},${i}" in
            ",$1")
                cmd="ctxkit"
                ;;
            ctxkit,config)
                cmd="ctxkit__subcmd__config"
                ;;
            ctxkit,dashboard)
                cmd="ctxkit__subcmd__dashboard"
                ;;
            ctxkit,doctor)
                cmd="ctxkit__subcmd__doctor"
                ;;
            ctxkit,help)
                cmd="ctxkit__subcmd__help"
                ;;
            ctxkit,hook)
                cmd="ctxkit__subcmd__hook"
                ;;
            ctxkit,import)
                cmd="ctxkit__subcmd__import"
                ;;
            ctxkit,index)
                cmd="ctxkit__subcmd__index"
                ;;
            ctxkit,install)
                cmd="ctxkit__subcmd__install"
                ;;
            ctxkit,jiyi-extract)
                cmd="ctxkit__subcmd__jiyi__subcmd__extract"
                ;;
            ctxkit,jiyi-index)
                cmd="ctxkit__subcmd__jiyi__subcmd__index"
                ;;
            ctxkit,mcp)
                cmd="ctxkit__subcmd__mcp"
                ;;
            ctxkit,migrate)
                cmd="ctxkit__subcmd__migrate"
                ;;
            ctxkit,replay)
                cmd="ctxkit__subcmd__replay"
                ;;
            ctxkit,resume)
                cmd="ctxkit__subcmd__resume"
                ;;
            ctxkit,rtk-compress)
                cmd="ctxkit__subcmd__rtk__subcmd__compress"
                ;;
            ctxkit,rtk-rewrite)
                cmd="ctxkit__subcmd__rtk__subcmd__rewrite"
                ;;
            ctxkit,search)
                cmd="ctxkit__subcmd__search"
                ;;
            ctxkit,stats)
                cmd="ctxkit__subcmd__stats"
                ;;
            ctxkit,uninstall)
                cmd="ctxkit__subcmd__uninstall"
                ;;
            ctxkit,vctx-page)
                cmd="ctxkit__subcmd__vctx__subcmd__page"
                ;;
            ctxkit__subcmd__config,get)
                cmd="ctxkit__subcmd__config__subcmd__get"
                ;;
            ctxkit__subcmd__config,help)
                cmd="ctxkit__subcmd__config__subcmd__help"
                ;;
            ctxkit__subcmd__config,path)
                cmd="ctxkit__subcmd__config__subcmd__path"
                ;;
            ctxkit__subcmd__config,set)
                cmd="ctxkit__subcmd__config__subcmd__set"
                ;;
            ctxkit__subcmd__config,show)
                cmd="ctxkit__subcmd__config__subcmd__show"
                ;;
            ctxkit__subcmd__config,unset)
                cmd="ctxkit__subcmd__config__subcmd__unset"
                ;;
            ctxkit__subcmd__config__subcmd__help,get)
                cmd="ctxkit__subcmd__config__subcmd__help__subcmd__get"
                ;;
            ctxkit__subcmd__config__subcmd__help,help)
                cmd="ctxkit__subcmd__config__subcmd__help__subcmd__help"
                ;;
            ctxkit__subcmd__config__subcmd__help,path)
                cmd="ctxkit__subcmd__config__subcmd__help__subcmd__path"
                ;;
            ctxkit__subcmd__config__subcmd__help,set)
                cmd="ctxkit__subcmd__config__subcmd__help__subcmd__set"
                ;;
            ctxkit__subcmd__config__subcmd__help,show)
                cmd="ctxkit__subcmd__config__subcmd__help__subcmd__show"
                ;;
            ctxkit__subcmd__config__subcmd__help,unset)
                cmd="ctxkit__subcmd__config__subcmd__help__subcmd__unset"
                ;;
            ctxkit__subcmd__help,config)
                cmd="ctxkit__subcmd__help__subcmd__config"
                ;;
            ctxkit__subcmd__help,dashboard)
                cmd="ctxkit__subcmd__help__subcmd__dashboard"
                ;;
            ctxkit__subcmd__help,doctor)
                cmd="ctxkit__subcmd__help__subcmd__doctor"
                ;;
            ctxkit__subcmd__help,help)
                cmd="ctxkit__subcmd__help__subcmd__help"
                ;;
            ctxkit__subcmd__help,hook)
                cmd="ctxkit__subcmd__help__subcmd__hook"
                ;;
            ctxkit__subcmd__help,import)
                cmd="ctxkit__subcmd__help__subcmd__import"
                ;;
            ctxkit__subcmd__help,index)
                cmd="ctxkit__subcmd__help__subcmd__index"
                ;;
            ctxkit__subcmd__help,install)
                cmd="ctxkit__subcmd__help__subcmd__install"
                ;;
            ctxkit__subcmd__help,jiyi-extract)
                cmd="ctxkit__subcmd__help__subcmd__jiyi__subcmd__extract"
                ;;
            ctxkit__subcmd__help,jiyi-index)
                cmd="ctxkit__subcmd__help__subcmd__jiyi__subcmd__index"
                ;;
            ctxkit__subcmd__help,mcp)
                cmd="ctxkit__subcmd__help__subcmd__mcp"
                ;;
            ctxkit__subcmd__help,migrate)
                cmd="ctxkit__subcmd__help__subcmd__migrate"
                ;;
            ctxkit__subcmd__help,replay)
                cmd="ctxkit__subcmd__help__subcmd__replay"
                ;;
            ctxkit__subcmd__help,resume)
                cmd="ctxkit__subcmd__help__subcmd__resume"
                ;;
            ctxkit__subcmd__help,rtk-compress)
                cmd="ctxkit__subcmd__help__subcmd__rtk__subcmd__compress"
                ;;
            ctxkit__subcmd__help,rtk-rewrite)
                cmd="ctxkit__subcmd__help__subcmd__rtk__subcmd__rewrite"
                ;;
            ctxkit__subcmd__help,search)
                cmd="ctxkit__subcmd__help__subcmd__search"
                ;;
            ctxkit__subcmd__help,stats)
                cmd="ctxkit__subcmd__help__subcmd__stats"
                ;;
            ctxkit__subcmd__help,uninstall)
                cmd="ctxkit__subcmd__help__subcmd__uninstall"
                ;;
            ctxkit__subcmd__help,vctx-page)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page"
                ;;
            ctxkit__subcmd__help__subcmd__config,get)
                cmd="ctxkit__subcmd__help__subcmd__config__subcmd__get"
                ;;
            ctxkit__subcmd__help__subcmd__config,path)
                cmd="ctxkit__subcmd__help__subcmd__config__subcmd__path"
                ;;
            ctxkit__subcmd__help__subcmd__config,set)
                cmd="ctxkit__subcmd__help__subcmd__config__subcmd__set"
                ;;
            ctxkit__subcmd__help__subcmd__config,show)
                cmd="ctxkit__subcmd__help__subcmd__config__subcmd__show"
                ;;
            ctxkit__subcmd__help__subcmd__config,unset)
                cmd="ctxkit__subcmd__help__subcmd__config__subcmd__unset"
                ;;
            ctxkit__subcmd__help__subcmd__import,conversations)
                cmd="ctxkit__subcmd__help__subcmd__import__subcmd__conversations"
                ;;
            ctxkit__subcmd__help__subcmd__import,jiyi)
                cmd="ctxkit__subcmd__help__subcmd__import__subcmd__jiyi"
                ;;
            ctxkit__subcmd__help__subcmd__import,vcontext)
                cmd="ctxkit__subcmd__help__subcmd__import__subcmd__vcontext"
                ;;
            ctxkit__subcmd__help__subcmd__jiyi__subcmd__index,add)
                cmd="ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__add"
                ;;
            ctxkit__subcmd__help__subcmd__jiyi__subcmd__index,dream)
                cmd="ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__dream"
                ;;
            ctxkit__subcmd__help__subcmd__jiyi__subcmd__index,export)
                cmd="ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__export"
                ;;
            ctxkit__subcmd__help__subcmd__jiyi__subcmd__index,forget)
                cmd="ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__forget"
                ;;
            ctxkit__subcmd__help__subcmd__jiyi__subcmd__index,learn)
                cmd="ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__learn"
                ;;
            ctxkit__subcmd__help__subcmd__jiyi__subcmd__index,list)
                cmd="ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__list"
                ;;
            ctxkit__subcmd__help__subcmd__jiyi__subcmd__index,read)
                cmd="ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__read"
                ;;
            ctxkit__subcmd__help__subcmd__jiyi__subcmd__index,review)
                cmd="ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__review"
                ;;
            ctxkit__subcmd__help__subcmd__jiyi__subcmd__index,search)
                cmd="ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__search"
                ;;
            ctxkit__subcmd__help__subcmd__jiyi__subcmd__index,show)
                cmd="ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__show"
                ;;
            ctxkit__subcmd__help__subcmd__jiyi__subcmd__index,status)
                cmd="ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__status"
                ;;
            ctxkit__subcmd__help__subcmd__jiyi__subcmd__index,workspace)
                cmd="ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__workspace"
                ;;
            ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__workspace,list)
                cmd="ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__list"
                ;;
            ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__workspace,merge)
                cmd="ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__merge"
                ;;
            ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__workspace,off)
                cmd="ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__off"
                ;;
            ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__workspace,on)
                cmd="ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__on"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,checkpoint)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__checkpoint"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,checkpoints)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__checkpoints"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,compact)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__compact"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,dashboard)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__dashboard"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,delete)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__delete"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,evict)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__evict"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,export)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__export"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,fold)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__fold"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,history)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__history"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,ingest)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__ingest"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,list)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__list"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,metrics)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__metrics"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,organize)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__organize"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,outputs)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__outputs"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,page-in)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__page__subcmd__in"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,page-out)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__page__subcmd__out"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,policy)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__policy"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,policy-tick)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__policy__subcmd__tick"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,prefix)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__prefix"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,read)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__read"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,recall)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__recall"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,record-usage)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__record__subcmd__usage"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,render)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__render"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,restore)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__restore"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,search)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__search"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,session-state)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__session__subcmd__state"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,sessions)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__sessions"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,set-policy)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__set__subcmd__policy"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,set-session-enabled)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__set__subcmd__session__subcmd__enabled"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,snapshot)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__snapshot"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,status)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__status"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,unpin)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__unpin"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,usage)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__usage"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page,write)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__write"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__outputs,list)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__outputs__subcmd__list"
                ;;
            ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__outputs,purge)
                cmd="ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__outputs__subcmd__purge"
                ;;
            ctxkit__subcmd__import,conversations)
                cmd="ctxkit__subcmd__import__subcmd__conversations"
                ;;
            ctxkit__subcmd__import,help)
                cmd="ctxkit__subcmd__import__subcmd__help"
                ;;
            ctxkit__subcmd__import,jiyi)
                cmd="ctxkit__subcmd__import__subcmd__jiyi"
                ;;
            ctxkit__subcmd__import,vcontext)
                cmd="ctxkit__subcmd__import__subcmd__vcontext"
                ;;
            ctxkit__subcmd__import__subcmd__help,conversations)
                cmd="ctxkit__subcmd__import__subcmd__help__subcmd__conversations"
                ;;
            ctxkit__subcmd__import__subcmd__help,help)
                cmd="ctxkit__subcmd__import__subcmd__help__subcmd__help"
                ;;
            ctxkit__subcmd__import__subcmd__help,jiyi)
                cmd="ctxkit__subcmd__import__subcmd__help__subcmd__jiyi"
                ;;
            ctxkit__subcmd__import__subcmd__help,vcontext)
                cmd="ctxkit__subcmd__import__subcmd__help__subcmd__vcontext"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index,add)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__add"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index,dream)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__dream"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index,export)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__export"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index,forget)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__forget"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index,help)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__help"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index,learn)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__learn"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index,list)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__list"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index,read)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__read"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index,review)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__review"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index,search)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__search"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index,show)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__show"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index,status)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__status"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index,workspace)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__help,add)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__add"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__help,dream)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__dream"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__help,export)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__export"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__help,forget)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__forget"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__help,help)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__help"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__help,learn)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__learn"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__help,list)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__list"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__help,read)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__read"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__help,review)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__review"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__help,search)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__search"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__help,show)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__show"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__help,status)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__status"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__help,workspace)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__workspace"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__workspace,list)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__workspace__subcmd__list"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__workspace,merge)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__workspace__subcmd__merge"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__workspace,off)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__workspace__subcmd__off"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__workspace,on)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__workspace__subcmd__on"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace,help)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__help"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace,list)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__list"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace,merge)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__merge"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace,off)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__off"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace,on)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__on"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__help,help)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__help__subcmd__help"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__help,list)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__help__subcmd__list"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__help,merge)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__help__subcmd__merge"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__help,off)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__help__subcmd__off"
                ;;
            ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__help,on)
                cmd="ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__help__subcmd__on"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,checkpoint)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__checkpoint"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,checkpoints)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__checkpoints"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,compact)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__compact"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,dashboard)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__dashboard"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,delete)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__delete"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,evict)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__evict"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,export)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__export"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,fold)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__fold"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,help)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,history)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__history"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,ingest)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__ingest"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,list)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__list"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,metrics)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__metrics"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,organize)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__organize"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,outputs)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__outputs"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,page-in)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__page__subcmd__in"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,page-out)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__page__subcmd__out"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,policy)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__policy"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,policy-tick)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__policy__subcmd__tick"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,prefix)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__prefix"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,read)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__read"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,recall)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__recall"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,record-usage)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__record__subcmd__usage"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,render)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__render"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,restore)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__restore"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,search)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__search"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,session-state)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__session__subcmd__state"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,sessions)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__sessions"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,set-policy)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__set__subcmd__policy"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,set-session-enabled)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__set__subcmd__session__subcmd__enabled"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,snapshot)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__snapshot"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,status)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__status"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,unpin)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__unpin"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,usage)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__usage"
                ;;
            ctxkit__subcmd__vctx__subcmd__page,write)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__write"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,checkpoint)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__checkpoint"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,checkpoints)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__checkpoints"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,compact)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__compact"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,dashboard)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__dashboard"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,delete)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__delete"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,evict)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__evict"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,export)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__export"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,fold)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__fold"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,help)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__help"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,history)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__history"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,ingest)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__ingest"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,list)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__list"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,metrics)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__metrics"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,organize)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__organize"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,outputs)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__outputs"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,page-in)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__page__subcmd__in"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,page-out)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__page__subcmd__out"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,policy)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__policy"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,policy-tick)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__policy__subcmd__tick"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,prefix)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__prefix"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,read)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__read"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,recall)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__recall"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,record-usage)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__record__subcmd__usage"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,render)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__render"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,restore)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__restore"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,search)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__search"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,session-state)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__session__subcmd__state"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,sessions)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__sessions"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,set-policy)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__set__subcmd__policy"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,set-session-enabled)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__set__subcmd__session__subcmd__enabled"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,snapshot)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__snapshot"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,status)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__status"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,unpin)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__unpin"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,usage)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__usage"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help,write)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__write"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__outputs,list)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__outputs__subcmd__list"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__outputs,purge)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__outputs__subcmd__purge"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__outputs,help)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__outputs__subcmd__help"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__outputs,list)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__outputs__subcmd__list"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__outputs,purge)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__outputs__subcmd__purge"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__outputs__subcmd__help,help)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__outputs__subcmd__help__subcmd__help"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__outputs__subcmd__help,list)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__outputs__subcmd__help__subcmd__list"
                ;;
            ctxkit__subcmd__vctx__subcmd__page__subcmd__outputs__subcmd__help,purge)
                cmd="ctxkit__subcmd__vctx__subcmd__page__subcmd__outputs__subcmd__help__subcmd__purge"
                ;;
            *)
                ;;
        esac
    done

    case "${cmd}" in
        ctxkit)
            opts="-h -V --help --version rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 1 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__config)
            opts="-h --json --help show get set unset path help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__config__subcmd__get)
            opts="-h --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__config__subcmd__help)
            opts="show get set unset path help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__config__subcmd__help__subcmd__get)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__config__subcmd__help__subcmd__help)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__config__subcmd__help__subcmd__path)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__config__subcmd__help__subcmd__set)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__config__subcmd__help__subcmd__show)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__config__subcmd__help__subcmd__unset)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__config__subcmd__path)
            opts="-h --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__config__subcmd__set)
            opts="-h --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__config__subcmd__show)
            opts="-h --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__config__subcmd__unset)
            opts="-h --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__dashboard)
            opts="-h --port --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --port)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__doctor)
            opts="-h --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help)
            opts="rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__config)
            opts="show get set unset path"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__config__subcmd__get)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__config__subcmd__path)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__config__subcmd__set)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__config__subcmd__show)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__config__subcmd__unset)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__dashboard)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__doctor)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__help)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__hook)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__import)
            opts="conversations vcontext jiyi"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__import__subcmd__conversations)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__import__subcmd__jiyi)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__import__subcmd__vcontext)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__index)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__install)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__jiyi__subcmd__extract)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__jiyi__subcmd__index)
            opts="add search list read show forget learn review dream export workspace status"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__add)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__dream)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__export)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__forget)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__learn)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__list)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__read)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__review)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__search)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__show)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__status)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__workspace)
            opts="list merge off on"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__list)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__merge)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__off)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__on)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__mcp)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__migrate)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__replay)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__resume)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__rtk__subcmd__compress)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__rtk__subcmd__rewrite)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__search)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__stats)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__uninstall)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page)
            opts="read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__checkpoint)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__checkpoints)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__compact)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__dashboard)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__delete)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__evict)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__export)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__fold)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__history)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__ingest)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__list)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__metrics)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__organize)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__outputs)
            opts="list purge"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__outputs__subcmd__list)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__outputs__subcmd__purge)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__page__subcmd__in)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__page__subcmd__out)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__policy)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__policy__subcmd__tick)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__prefix)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__read)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__recall)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__record__subcmd__usage)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__render)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__restore)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__search)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__session__subcmd__state)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__sessions)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__set__subcmd__policy)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__set__subcmd__session__subcmd__enabled)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__snapshot)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__status)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__unpin)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__usage)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__help__subcmd__vctx__subcmd__page__subcmd__write)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__hook)
            opts="-h --hold --help dsh claude codex opencode pi"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --hold)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__import)
            opts="-h --help conversations vcontext jiyi help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__import__subcmd__conversations)
            opts="-h --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__import__subcmd__help)
            opts="conversations vcontext jiyi help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__import__subcmd__help__subcmd__conversations)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__import__subcmd__help__subcmd__help)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__import__subcmd__help__subcmd__jiyi)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__import__subcmd__help__subcmd__vcontext)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__import__subcmd__jiyi)
            opts="-h --attach --dry-run --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --attach)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__import__subcmd__vcontext)
            opts="-h --dry-run --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__index)
            opts="-h --background --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__install)
            opts="-h --profile --rewrite --learn --no-learn --dry-run --help dsh claude codex opencode pi"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --profile)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__extract)
            opts="-h -V --offline --llm --help --version"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --llm)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index)
            opts="-C -h -V --directory --help --version add search list read show forget learn review dream export workspace status help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --directory)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -C)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__add)
            opts="-t -C -h --topic --scope --json --directory --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --topic)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -t)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --scope)
                    COMPREPLY=($(compgen -W "global workspace" -- "${cur}"))
                    return 0
                    ;;
                --directory)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -C)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__dream)
            opts="-C -h --offline --llm --undo --json --lent-by --session --directory --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --llm)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --lent-by)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --directory)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -C)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__export)
            opts="-C -h --directory --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --directory)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -C)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__forget)
            opts="-C -h --matching --topic --scope --all --undo --json --directory --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --scope)
                    COMPREPLY=($(compgen -W "global workspace" -- "${cur}"))
                    return 0
                    ;;
                --directory)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -C)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__help)
            opts="add search list read show forget learn review dream export workspace status help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__add)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__dream)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__export)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__forget)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__help)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__learn)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__list)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__read)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__review)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__search)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__show)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__status)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__workspace)
            opts="list merge off on"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__workspace__subcmd__list)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__workspace__subcmd__merge)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__workspace__subcmd__off)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__help__subcmd__workspace__subcmd__on)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__learn)
            opts="-C -h --offline --llm --dry-run --directory --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --llm)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --directory)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -C)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__list)
            opts="-C -h --all --json --directory --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --directory)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -C)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__read)
            opts="-C -h --scope --json --directory --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --scope)
                    COMPREPLY=($(compgen -W "global workspace" -- "${cur}"))
                    return 0
                    ;;
                --directory)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -C)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__review)
            opts="-C -h --keep --drop --correct --json --directory --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --keep)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --drop)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --correct)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --directory)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -C)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__search)
            opts="-n -C -h --limit --all --json --directory --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --limit)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -n)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --directory)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -C)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__show)
            opts="-C -h --budget --directory --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --directory)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -C)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__status)
            opts="-C -h --json --directory --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --directory)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -C)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace)
            opts="-C -h --json --directory --help list merge off on help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --directory)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -C)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__help)
            opts="list merge off on help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__help__subcmd__help)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__help__subcmd__list)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__help__subcmd__merge)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__help__subcmd__off)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__help__subcmd__on)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__list)
            opts="-C -h --json --directory --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --directory)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -C)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__merge)
            opts="-C -h --json --directory --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --directory)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -C)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__off)
            opts="-C -h --json --directory --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --directory)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -C)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__jiyi__subcmd__index__subcmd__workspace__subcmd__on)
            opts="-C -h --json --directory --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --directory)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -C)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__mcp)
            opts="-C -h --directory --session --no-inject --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --directory)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -C)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__migrate)
            opts="-h --undo --force --dry-run --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__replay)
            opts="-h --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__resume)
            opts="-h --with --print --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --with)
                    COMPREPLY=($(compgen -W "dsh claude codex opencode pi" -- "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__rtk__subcmd__compress)
            opts="-h -V --command --exit-code --budget --session --baseline --encoding --format --no-save --explain --json --help --version"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --command)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --exit-code)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --baseline)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --encoding)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --format)
                    COMPREPLY=($(compgen -W "text markdown github" -- "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__rtk__subcmd__rewrite)
            opts="-h -V --json --help --version"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__search)
            opts="-k -n -h --kind --in --file --session --project --since --until --limit --wait --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --kind)
                    COMPREPLY=($(compgen -W "memory page conversation output" -- "${cur}"))
                    return 0
                    ;;
                -k)
                    COMPREPLY=($(compgen -W "memory page conversation output" -- "${cur}"))
                    return 0
                    ;;
                --in)
                    COMPREPLY=($(compgen -W "prompt reply command edit failure result" -- "${cur}"))
                    return 0
                    ;;
                --file)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --project)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --since)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --until)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --limit)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -n)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__stats)
            opts="-h --by --days --json --clear --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --by)
                    COMPREPLY=($(compgen -W "tool day session" -- "${cur}"))
                    return 0
                    ;;
                --days)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__uninstall)
            opts="-h --profile --dry-run --help dsh claude codex opencode pi"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --profile)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page)
            opts="-h -V --session --budget --json --help --version read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__checkpoint)
            opts="-h --label --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --label)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__checkpoints)
            opts="-h --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__compact)
            opts="-h --summary --expected-version --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --summary)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --expected-version)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__dashboard)
            opts="-h --events --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --events)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__delete)
            opts="-h --checkpoint --all --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --checkpoint)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__evict)
            opts="-h --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__export)
            opts="-h --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__fold)
            opts="-h --keep --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --keep)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help)
            opts="read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__checkpoint)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__checkpoints)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__compact)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__dashboard)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__delete)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__evict)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__export)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__fold)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__help)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__history)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__ingest)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__list)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__metrics)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__organize)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__outputs)
            opts="list purge"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__outputs__subcmd__list)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__outputs__subcmd__purge)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__page__subcmd__in)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__page__subcmd__out)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__policy)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__policy__subcmd__tick)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__prefix)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__read)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__recall)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__record__subcmd__usage)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__render)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__restore)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__search)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__session__subcmd__state)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__sessions)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__set__subcmd__policy)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__set__subcmd__session__subcmd__enabled)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__snapshot)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__status)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__unpin)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__usage)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__help__subcmd__write)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__history)
            opts="-h --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__ingest)
            opts="-h --title --tag --source --page-bytes --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --title)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --tag)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --source)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --page-bytes)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__list)
            opts="-n -h --tier --limit --offset --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --tier)
                    COMPREPLY=($(compgen -W "core working archive" -- "${cur}"))
                    return 0
                    ;;
                --limit)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -n)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --offset)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__metrics)
            opts="-n -h --limit --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --limit)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -n)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__organize)
            opts="-n -h --threshold --limit --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --threshold)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --limit)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -n)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__outputs)
            opts="-h --session --budget --json --help list purge help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__outputs__subcmd__help)
            opts="list purge help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__outputs__subcmd__help__subcmd__help)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__outputs__subcmd__help__subcmd__list)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__outputs__subcmd__help__subcmd__purge)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__outputs__subcmd__list)
            opts="-h --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__outputs__subcmd__purge)
            opts="-h --expired --all --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__page__subcmd__in)
            opts="-h --tier --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --tier)
                    COMPREPLY=($(compgen -W "working core" -- "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__page__subcmd__out)
            opts="-h --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__policy)
            opts="-h --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__policy__subcmd__tick)
            opts="-h --turn-id --force --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --turn-id)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__prefix)
            opts="-h --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__read)
            opts="-C -B -A -h --lines --grep --context --before-context --after-context --around --version --talk --brief --turns --call --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --lines)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --grep)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --context)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -C)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --before-context)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -B)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --after-context)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -A)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --around)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --version)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --turns)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --call)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__recall)
            opts="-n -h --limit --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --limit)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -n)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__record__subcmd__usage)
            opts="-h --input-tokens --cache-read-tokens --cache-write-tokens --output-tokens --turn --step --source --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --input-tokens)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --cache-read-tokens)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --cache-write-tokens)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --output-tokens)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --turn)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --step)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --source)
                    COMPREPLY=($(compgen -W "provider simulated" -- "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__render)
            opts="-h --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__restore)
            opts="-h --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__search)
            opts="-n -h --limit --no-links --no-outputs --all-sessions --all-workspaces --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --limit)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -n)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__session__subcmd__state)
            opts="-h --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__sessions)
            opts="-n -h --project --since --until --limit --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --project)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --since)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --until)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --limit)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -n)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__set__subcmd__policy)
            opts="-h --mode --every-n --threshold-pct --target-pct --keep-recent --strategy --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --mode)
                    COMPREPLY=($(compgen -W "manual turns threshold either" -- "${cur}"))
                    return 0
                    ;;
                --every-n)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --threshold-pct)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --target-pct)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --keep-recent)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --strategy)
                    COMPREPLY=($(compgen -W "value lru" -- "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__set__subcmd__session__subcmd__enabled)
            opts="-h --session --budget --json --help true false"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__snapshot)
            opts="-h --since --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --since)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__status)
            opts="-h --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__unpin)
            opts="-h --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__usage)
            opts="-n -h --limit --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --limit)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -n)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        ctxkit__subcmd__vctx__subcmd__page__subcmd__write)
            opts="-h --title --tag --source --tier --summary --importance --link --outline --page-id --expected-version --session --budget --json --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --title)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --tag)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --source)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --tier)
                    COMPREPLY=($(compgen -W "core working archive" -- "${cur}"))
                    return 0
                    ;;
                --summary)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --importance)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --link)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --outline)
                    COMPREPLY=($(compgen -W "true false" -- "${cur}"))
                    return 0
                    ;;
                --page-id)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --expected-version)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --session)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --budget)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
    esac
}

if [[ "${BASH_VERSINFO[0]}" -eq 4 && "${BASH_VERSINFO[1]}" -ge 4 || "${BASH_VERSINFO[0]}" -gt 4 ]]; then
    complete -F _ctxkit -o nosort -o bashdefault -o default ctxkit
else
    complete -F _ctxkit -o bashdefault -o default ctxkit
fi
