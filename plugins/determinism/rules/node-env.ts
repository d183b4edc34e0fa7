import { defineRule } from '../rule.js';
import { calls, reads } from './sources.js';

const ofTheImage = {
  severity: 'medium',
  why: '{{source}} is the same only while every host runs the same image on the same kind of machine.',
} as const;

export const nodeEnv = defineRule({
  id: 'node-env',
  severity: 'high',
  strictSeverity: 'high',
  why: '{{source}} describes this host or process, and every node has its own.',
  fix: 'Log it, or give it only in a read request (if (ctx.readonly)). Keep settings in state.',
  sources: [
    ...calls([
      'os.{hostname,networkInterfaces,userInfo,uptime,release,version,getPriority,homedir,tmpdir}',
      'os.{cpus,availableParallelism,loadavg,freemem,totalmem}',
      'process.{uptime,cpuUsage,resourceUsage,memoryUsage,memoryUsage.rss}',
      'process.{constrainedMemory,availableMemory,getActiveResourcesInfo,report.getReport}',
      'v8.getHeap{,Space,Code}Statistics',
      'process.{getuid,geteuid,getgid,getegid,getgroups}',
      'performance.eventLoopUtilization',
      'node-machine-id.machineId{,Sync}',
    ]),
    ...reads('process.{pid,ppid}'),
    ...calls('os.{platform,type,arch,machine,endianness}', ofTheImage),
    ...reads('process.{version,versions,platform,arch,execPath}', ofTheImage),
    ...reads('process.env', {
      severity: 'low',
      why:
        'A contract sees only the agreed contract.environment in process.env, so the nodes agree. ' +
        'The variables of your own shell will be missing.',
      fix: 'Set it under contract.environment in hp.cfg.override, or keep the setting in state.',
    }),
    ...reads('os.{EOL,devNull,constants}', {
      strict: true,
      why: '{{source}} is the same on every Linux host, so it cannot split the nodes.',
      fix: 'Write the value out.',
    }),
  ],
});
