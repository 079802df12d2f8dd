import { cpSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

import { PYTHON } from './paths';
import { pythonEnvironment } from './python';
import { HOST, ISOLATED_ENV } from './service';
import { install, prerequisite, run } from './tools';

const SOURCES = join(__dirname, 'java');

/** Short-lived JVMs on few cores: start fast, and leave the CPU to others. */
export const QUICK_JVM = [
  '-XX:TieredStopAtLevel=1',
  '-XX:+UseSerialGC',
  '-XX:-UsePerfData'
];

/** The packages that Hadoop and Livy reach into, which Java 17 closes. */
const OPENS = [
  'java.lang',
  'java.nio',
  'java.util',
  'java.util.concurrent.atomic',
  'sun.nio.ch'
].map(name => `--add-opens=java.base/${name}=ALL-UNNAMED`);

export interface JavaTools {
  javaHome: string;
  sparkHome: string;
  livyHome: string;
  yarnJars: string;
  /** Spark's classes, parsed and verified ahead of time. */
  sparkArchive: string;
}

export function installJavaTools(): JavaTools {
  prerequisite(
    ['javac', '-version'],
    /javac (17)\b/,
    'JDK 17 is missing: install it, and put its java and javac first on PATH.'
  );
  const javaHome = prerequisite(
    ['java', '-XshowSettings:properties', '-version'],
    /java\.home = (.+)[^]*java\.version = 17\b/,
    'The java on PATH is not version 17: put JDK 17 first on PATH.'
  );
  const sparkHome = run([
    pythonEnvironment(),
    '-c',
    'import importlib.util as u; print(*u.find_spec("pyspark").submodule_search_locations)'
  ]).trim();
  return {
    javaHome,
    sparkHome,
    yarnJars: fetchJars('yarn'),
    livyHome: process.env.LIVY_HOME ?? assembleLivy(sparkHome),
    sparkArchive: archiveSpark(javaHome, sparkHome)
  };
}

export function javaCommand(
  { javaHome }: JavaTools,
  classPath: string[],
  ...args: string[]
): string[] {
  const java = join(javaHome, 'bin/java');
  const options = ['-Xmx512m', ...QUICK_JVM, ...OPENS];
  return [java, ...options, '-cp', classPath.join(':'), ...args];
}

function fetchJars(name: string): string {
  const pom = join(SOURCES, name, 'pom.xml');
  return install(`${name}-jars`, [pom], folder => {
    prerequisite(
      ['mvn', '-version'],
      /Maven (\d+)/,
      'Maven is missing: install it as mvn on PATH.'
    );
    run([
      'mvn',
      '--batch-mode',
      '--quiet',
      `--file=${pom}`,
      'org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies',
      '-DincludeScope=runtime',
      `-DoutputDirectory=${folder}`
    ]);
  });
}

/** Lays out Livy's jars and our statement driver like a Livy release. */
function assembleLivy(sparkHome: string): string {
  const jars = fetchJars('livy');
  const driver = join(SOURCES, 'driver');
  const sources = ['ReplDriver.java', 'PythonShell.java'].map(name =>
    join(driver, name)
  );
  const inputs = [...sources, join(driver, 'shell.py'), join(jars, '.stamp')];
  return install('livy', inputs, home => {
    cpSync(jars, join(home, 'jars'), { recursive: true });
    for (const jar of readdirSync(jars)) {
      if (/^livy-(rsc|api)-/.test(jar)) {
        cpSync(join(jars, jar), join(home, 'rsc-jars', jar));
      }
    }
    const classes = join(home, 'classes');
    const classPath = `${sparkHome}/jars/*:${home}/rsc-jars/*`;
    run(['javac', '-proc:none', '-cp', classPath, '-d', classes, ...sources]);
    cpSync(join(driver, 'shell.py'), join(classes, 'shell.py'));
    mkdirSync(join(home, 'repl_2.12-jars'));
    run(['jar', 'cf', `${home}/repl_2.12-jars/driver.jar`, '-C', classes, '.']);
  });
}

/** Class-data sharing: a JVM maps this archive and skips most class loading. */
function archiveSpark(javaHome: string, sparkHome: string): string {
  const script = join(SOURCES, 'warm_up.py');
  const inputs = [script, `${javaHome}/release`, `${sparkHome}/version.py`];
  const folder = install('spark-archive', inputs, folder => {
    mkdirSync(folder);
    run(
      [
        join(javaHome, 'bin/java'),
        ...QUICK_JVM,
        ...OPENS,
        '-XX:ArchiveClassesAtExit=spark.jsa',
        '-cp',
        `${sparkHome}/jars/*`,
        'org.apache.spark.deploy.SparkSubmit',
        '--master=local',
        script,
        'table'
      ],
      {
        cwd: folder,
        env: { ...ISOLATED_ENV, PYSPARK_PYTHON: PYTHON, SPARK_LOCAL_IP: HOST }
      }
    );
  });
  return join(folder, 'spark.jsa');
}
